/** What the page has to say about its connection. Any part reports to it, and `Connection` shows it. */

import { isTransient, type Move, Moves, type OutboxMove } from "@theurgy/client";
import { useEffect, useLayoutEffect, useReducer } from "preact/hooks";

import { SERVICE_URL } from "../service";
import { outbox } from "./outbox";

export type Trouble = "lost" | "unread" | "sending";

/** The moves that this page speaks for. */
export interface MoveSource {
  moves: Moves;
  resend(move: OutboxMove): Promise<unknown>;
}

/** A request that is answered sooner than this needs no sign of life. */
const SLOW_MS = 700;
const RETRY_MS = 2000;

const listeners = new Set<() => void>();

export const connection = {
  troubles: new Set<{ kind: Trouble }>(),
  /** The open table, if there is one. */
  table: undefined as MoveSource | undefined,
  /** The dialogs that are open, in the order in which they cover each other. */
  dialogs: [] as object[],
};

export function changed(): void {
  for (const listener of listeners) listener();
}

/** Creates, joins, imports and forks, which have no seat yet. */
export const lobbyMoves = new Moves({
  outbox,
  owns: (move) => move.url === SERVICE_URL && !move.token && move.fate !== "unknown",
});

lobbyMoves.onChange(changed);
addEventListener("storage", changed);

/** A move, whose every change redraws the component. */
export function useMove<Context>(name: string, moves = lobbyMoves): Move<Context> {
  useConnection();
  const move = moves.get<Context>(name);
  useEffect(() => (move.busy ? report("sending") : undefined), [move.busy]);
  return move;
}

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
