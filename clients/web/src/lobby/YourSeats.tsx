import type { TableSummary } from "@theurgy/client";
import { useEffect, useState } from "preact/hooks";

import { useRead } from "../connection/useRead";
import { listed } from "../format";
import { GAMES } from "../games";
import { linkTo } from "../routes";
import type { SavedSeat } from "../savedSeats";
import { service } from "../service";

const REFRESH_MS = 30_000;
const GONE: Record<string, string> = {
  invalid_token: "No longer your seat",
  table_not_found: "This table is gone",
};

const when = (time: string | number) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export function YourSeats({ title, seats }: { title: string; seats: SavedSeat[] }) {
  const { summaries, error } = useSummaries(seats);
  if (!seats.length) return null;
  const nameOf = (seat: SavedSeat) => summaries.get(seat.token)?.name ?? seat.tableName;
  return (
    <section class="your-seats">
      <h2>{title}</h2>
      {error !== undefined && (
        <p role="alert">The service is not answering. Your seats are kept, and this tries again.</p>
      )}
      <ul>
        {seats.map((seat) => {
          const summary = summaries.get(seat.token);
          const seatName = summary?.you?.name ?? seat.seatName;
          return (
            <li key={seat.tableId + seat.seatId}>
              <a href={linkTo("table", seat, seat.seatId)}>
                <b>{nameOf(seat) ?? "A new table"}</b>{" "}
                <small>
                  {GAMES[seat.game].title}
                  {seatName && `, as ${seatName}`}
                  {originOf(
                    seat,
                    seats.some((o) => o.tableId !== seat.tableId && nameOf(o) === nameOf(seat)),
                  )}
                </small>
                {summary && <Standing summary={summary} />}
              </a>
            </li>
          );
        })}
      </ul>
    </section>
  );
}

/** A copy says so, and tables of one name say since when this browser has had each. */
export function originOf({ origin, since }: SavedSeat, hasNamesake: boolean): string {
  const isCopy = origin === "Copied" || origin === "Imported";
  return since && (isCopy || hasNamesake) ? ` · ${origin ?? "Joined"} ${when(since)}` : "";
}

export const isGone = (summary?: TableSummary) => (summary?.error?.code ?? "") in GONE;

function Standing({ summary }: { summary: TableSummary }) {
  const { error, moves = [], deadline, moved_at, last_line } = summary;
  if (error) return error.code in GONE ? <small class="standing">{GONE[error.code]}</small> : null;
  if (summary.your_move) {
    return (
      <span class="standing">
        <span class="tag your-move">Your move</span> {listed(moves.map(({ reason }) => reason))}{" "}
        {deadline && <span class="tag">Closes {when(deadline)}</span>}
      </span>
    );
  }
  return (
    <small class="standing">
      {moved_at && when(moved_at)} · {last_line}
    </small>
  );
}

/** By token. The list works without them. */
export function useSummaries(seats: SavedSeat[]) {
  const [round, setRound] = useState(0);
  useEffect(() => {
    const refresh = () => document.hidden || setRound((count) => count + 1);
    const timer = setInterval(refresh, REFRESH_MS);
    addEventListener("visibilitychange", refresh);
    return () => {
      clearInterval(timer);
      removeEventListener("visibilitychange", refresh);
    };
  }, []);
  const { value = new Map<string, TableSummary | undefined>(), error } = useRead(
    async (options) => {
      const rows = await service().summaries(seats, options);
      return new Map(seats.map(({ token }, at) => [token, rows[at]]));
    },
    [seats.map(({ token }) => token).join(), round],
  );
  return { summaries: value, error };
}
