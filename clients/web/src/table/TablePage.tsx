import { EntryPage } from "../lobby/EntryPage";
import type { Target } from "../moves/offers";
import { forgetSeat, type SavedSeat } from "../savedSeats";
import { TableLayout } from "./TableLayout";
import { useTableSession } from "./useTableSession";

const ENDINGS = {
  unseated: [
    "This seat is no longer yours",
    "This device was signed out, or there is a newer link to the seat. Get a link from your other device, or from the host.",
  ],
  removed: [
    "You have been removed from this table",
    "The host has removed your seat, unless you gave it up yourself. To come back, ask for the join link.",
  ],
  deleted: ["This table is gone", "Its host has deleted it, or this service no longer has it."],
} as const;

export function TablePage({ saved, first }: { saved: SavedSeat; first?: Target }) {
  const session = useTableSession(saved);
  if (session.ending) {
    const [title, why] = ENDINGS[session.ending];
    return (
      <EntryPage game={saved.game} title={title}>
        <p>{why}</p>
        <a class="button main" href="#/" onClick={() => forgetSeat(session.saved)}>
          Forget this seat
        </a>
      </EntryPage>
    );
  }
  if (session.table) return <TableLayout session={session} view={session.table} first={first} />;
  return (
    <EntryPage game={saved.game} title={saved.tableName ?? "Your table"}>
      <p role="status">Finding your seat…</p>
    </EntryPage>
  );
}
