import { useRead } from "../connection/useRead";
import { useTable } from "./context";

/** The result of an odds query, fetched again when the query or the table changes. */
export function useOdds<Odds>(
  query: unknown,
  fetchOdds: (options: { signal: AbortSignal }) => Promise<Odds> | undefined,
) {
  // A half-filled form has no odds, and sending it says what is wrong.
  return useRead(fetchOdds, [JSON.stringify(query), useTable().table.version]).value;
}
