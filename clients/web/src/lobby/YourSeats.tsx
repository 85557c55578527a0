import type { TableSummary } from "@theurgy/client";
import { useEffect, useState } from "preact/hooks";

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

const when = (time: string) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export function YourSeats({ title, seats }: { title: string; seats: SavedSeat[] }) {
  const summaries = useSummaries(seats);
  if (!seats.length) return null;
  return (
    <section class="your-seats">
      <h2>{title}</h2>
      <ul>
        {seats.map((seat) => {
          const summary = summaries.get(seat.token);
          const seatName = summary?.you?.name ?? seat.seatName;
          return (
            <li key={seat.tableId + seat.seatId}>
              <a href={linkTo("table", seat, seat.seatId)}>
                <b>{summary?.name ?? seat.tableName ?? "A new table"}</b>{" "}
                <small>
                  {GAMES[seat.game].title}
                  {seatName && `, as ${seatName}`}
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

/** By token. The list works without them, so a failure only waits for the next refresh. */
function useSummaries(seats: SavedSeat[]): Map<string, TableSummary | undefined> {
  const [summaries, setSummaries] = useState(new Map<string, TableSummary | undefined>());
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const refresh = () => {
      if (document.hidden) return;
      service()
        .summaries(seats, { signal })
        .then((rows) => setSummaries(new Map(seats.map(({ token }, at) => [token, rows[at]]))))
        .catch(() => undefined);
    };
    refresh();
    const timer = setInterval(refresh, REFRESH_MS);
    addEventListener("visibilitychange", refresh, { signal });
    return () => {
      clearInterval(timer);
      controller.abort();
    };
  }, [seats.map(({ token }) => token).join()]);
  return summaries;
}
