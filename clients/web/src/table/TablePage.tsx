import { EntryPage } from "../lobby/EntryPage";
import { forgetSeat, type SavedSeat } from "../savedSeats";
import { TableLayout } from "./TableLayout";
import { useTableSession } from "./useTableSession";

const ENDINGS = {
  unseated: [
    "This seat is no longer yours",
    "It was given up, removed, or opened on another device. The host can send you a new link.",
  ],
  deleted: ["This table is gone", "Its host has deleted it, or this service no longer has it."],
} as const;

export function TablePage({ saved }: { saved: SavedSeat }) {
  const session = useTableSession(saved);
  if (session.status === "unseated" || session.status === "deleted") {
    const [title, why] = ENDINGS[session.status];
    return (
      <EntryPage game={saved.game} title={title}>
        <p>{why}</p>
        <a class="button main" href="#/" onClick={() => forgetSeat(saved)}>
          Forget this seat
        </a>
      </EntryPage>
    );
  }
  if (session.table) return <TableLayout session={session} table={session.table} saved={saved} />;
  return (
    <EntryPage game={saved.game} title={saved.tableName ?? "Your table"}>
      <p role="status">
        {session.status === "reconnecting"
          ? "The table cannot be reached. Still trying…"
          : "Finding your seat…"}
      </p>
    </EntryPage>
  );
}
