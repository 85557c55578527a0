import type { OutboxMove } from "@theurgy/client";

import { service } from "../service";
import { outbox } from "./outbox";

const EVERY_MS = 1500;
/** A request that a proxy still holds can land after a check has missed it. */
const MISSING_EVERY_MS = 6000;

/** Finds out, while the page is visible, whether each move whose answer was lost has landed. */
export function checkMoves(owns: (move: OutboxMove) => boolean, signal: AbortSignal): void {
  const dueAt = new Map<string, number>();
  const timer = setInterval(() => {
    for (const move of document.hidden ? [] : outbox.moves.filter(owns)) {
      if (!isInDoubt(move) || (dueAt.get(move.key) ?? 0) > performance.now()) continue;
      dueAt.set(move.key, Infinity);
      void service()
        .check(move, { signal, retries: 0 })
        .then(
          () => dueAt.set(move.key, performance.now() + MISSING_EVERY_MS),
          () => dueAt.delete(move.key),
        );
    }
  }, EVERY_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}

export function isInDoubt({ fate }: OutboxMove): boolean {
  return fate === "unconfirmed" || fate === "missing";
}
