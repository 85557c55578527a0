import { useEffect, useState } from "preact/hooks";

import { useTable } from "./context";

/** The service's answer to a question, asked again when the question or the table changes. */
export function useOdds<Odds>(
  question: unknown,
  ask: (options: { signal: AbortSignal }) => Promise<Odds> | undefined,
) {
  const { version } = useTable().table;
  const [odds, setOdds] = useState<Odds>();
  useEffect(() => {
    const asking = new AbortController();
    const { signal } = asking;
    // A half-filled form has no odds, and sending it says what is wrong.
    void Promise.resolve(ask({ signal }))
      .catch(() => undefined)
      .then((answer) => {
        if (!signal.aborted) setOdds(answer);
      });
    return () => asking.abort();
  }, [JSON.stringify(question), version]);
  return odds;
}
