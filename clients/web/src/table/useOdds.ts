import { useEffect, useState } from "preact/hooks";

import { useTable } from "./context";

/** The result of an odds query, fetched again when the query or the table changes. */
export function useOdds<Odds>(
  query: unknown,
  fetchOdds: (options: { signal: AbortSignal }) => Promise<Odds> | undefined,
) {
  const { version } = useTable().table;
  const [odds, setOdds] = useState<Odds>();
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    // A half-filled form has no odds, and sending it says what is wrong.
    void Promise.resolve(fetchOdds({ signal }))
      .catch(() => undefined)
      .then((answer) => {
        if (!signal.aborted) setOdds(answer);
      });
    return () => controller.abort();
  }, [JSON.stringify(query), version]);
  return odds;
}
