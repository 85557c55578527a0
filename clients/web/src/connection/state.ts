/** What the page has to say about its connection. Any part reports to it, and `Connection` shows it. */

import { isTransient, type OutboxMove } from "@theurgy/client";
import { useEffect, useLayoutEffect, useReducer } from "preact/hooks";

import { outbox } from "./outbox";

export type Trouble = "lost" | "unread" | "sending";

export type ToldMove = OutboxMove & { isRepeat?: boolean };

/** The moves that this page speaks for. */
export interface MoveSource {
  owns(move: OutboxMove): boolean;
  resend(move: OutboxMove): Promise<unknown>;
}

/** A request that is answered sooner than this needs no sign of life. */
const SLOW_MS = 700;
const RETRY_MS = 2000;
const TOLD_MS = 10_000;

const listeners = new Set<() => void>();

export const connection = {
  troubles: new Set<{ kind: Trouble }>(),
  /** The open table, if there is one. */
  table: undefined as MoveSource | undefined,
  /** Moves just found to have landed. A retry takes one out of the outbox before it is read. */
  landed: new Map<string, ToldMove>(),
  /** The dialogs that are open, in the order in which they cover each other. */
  dialogs: [] as object[],
};

export function changed(): void {
  for (const listener of listeners) listener();
}

outbox.on("change", changed);
addEventListener("storage", changed);
outbox.on("landed", ({ move, isRepeat }) => {
  const told = { ...move, isRepeat, fate: "landed" as const };
  connection.landed.set(move.key, told);
  changed();
  setTimeout(() => {
    if (connection.landed.get(move.key) === told) connection.landed.delete(move.key);
    changed();
  }, TOLD_MS);
});

export function useConnection(): typeof connection {
  const [, redraw] = useReducer<number, undefined>((count) => count + 1, 0);
  useLayoutEffect(() => {
    const listener = () => redraw(undefined);
    listeners.add(listener);
    return () => listeners.delete(listener);
  }, []);
  return connection;
}

/** Reports a trouble, until the function that it returns is called. */
export function report(kind: Trouble): () => void {
  const trouble = { kind };
  const show = () => {
    connection.troubles.add(trouble);
    changed();
  };
  const timer = setTimeout(show, kind === "sending" ? SLOW_MS : 0);
  return () => {
    clearTimeout(timer);
    if (connection.troubles.delete(trouble)) changed();
  };
}

/** While a read's `error` may pass, the page says so and calls `retry`. */
export function useRetry(error: unknown, retry: () => void): void {
  const mayPass = error !== undefined && isTransient(error);
  useEffect(() => (mayPass ? report("unread") : undefined), [mayPass]);
  useEffect(() => {
    const timer = mayPass ? setTimeout(retry, RETRY_MS) : undefined;
    return () => clearTimeout(timer);
  }, [error]);
}
