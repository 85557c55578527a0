/** A stream is as silent when the service hangs as when no one moves, so a visible page asks. */

import type { Seat } from "@theurgy/client";

const EVERY_MS = 4000;
const PATIENCE_MS = 2500;

export interface ProbeListener {
  /** The service has answered, with the table's version. */
  onAnswer(version: number): void;
  /** It is late, or has failed with this error. */
  onSilence(error?: unknown): void;
}

export function probe(seat: Seat, signal: AbortSignal, listener: ProbeListener): void {
  let timer: ReturnType<typeof setTimeout>;
  const schedule = () => (timer = setTimeout(() => void ask(), EVERY_MS));
  const ask = async () => {
    if (!document.hidden) {
      timer = setTimeout(() => listener.onSilence(), PATIENCE_MS);
      try {
        const { events } = await seat.lastEvents({ last: 1 }, { signal, retries: 0 });
        listener.onAnswer(events[0]?.version ?? 0);
      } catch (error) {
        if (!signal.aborted) listener.onSilence(error);
      }
      clearTimeout(timer);
    }
    if (!signal.aborted) schedule();
  };
  signal.addEventListener("abort", () => clearTimeout(timer));
  schedule();
}
