import type { OutboxMove } from "@theurgy/client";
import { useEffect, useRef, useState } from "preact/hooks";

import { outbox } from "./connection/outbox";
import { report } from "./connection/state";

interface Options {
  /** Why the form's move failed, if it was first tried with no form. */
  error?: unknown;
  /** The `intent` that the form sends its move with. */
  intent?: string;
  /** Called if that move, whose answer was lost, is found to have landed while the form waits. */
  onLanded?: (move: OutboxMove) => void;
}

/** Sends one request at a time, with a sign of life while it waits. */
export function useSubmit({ error: earlier, intent, onLanded }: Options = {}) {
  const [error, setError] = useState(earlier);
  const [busy, setBusy] = useState(false);
  const sending = useRef(false);

  useEffect(() =>
    outbox.on("landed", ({ move }) => {
      if (!intent || move.intent !== intent || sending.current) return;
      setError(undefined);
      onLanded?.(move);
    }),
  );

  function attempt(send: () => Promise<unknown>) {
    if (sending.current) return;
    sending.current = true;
    setBusy(true);
    const endReport = report("sending");
    send()
      .then(() => setError(undefined))
      .catch((failure: unknown) => setError(failure))
      .finally(() => {
        sending.current = false;
        setBusy(false);
        endReport();
      });
  }

  return { attempt, busy, error };
}
