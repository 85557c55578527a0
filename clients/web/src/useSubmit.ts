import { useRef, useState } from "preact/hooks";

import { report } from "./connection/state";

/** Sends one request at a time, with a sign of life while it waits. A move has `useMove`. */
export function useSubmit() {
  const [error, setError] = useState<unknown>();
  const [busy, setBusy] = useState(false);
  const sending = useRef(false);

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
