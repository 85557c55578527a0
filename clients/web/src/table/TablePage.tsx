import { useState } from "preact/hooks";

import { EntryPage } from "../lobby/EntryPage";
import { SpareLink } from "../lobby/SpareLink";
import type { Target } from "../moves/offers";
import { forgetSeat, type SavedSeat, saveSeat } from "../savedSeats";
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
  const [isSpareDue, setSpareDue] = useState(saved.isSpareDue);
  const seat = { ...saved, isSpareDue: false };
  if (!isSpareDue) return <Seated saved={seat} first={first} />;
  const goOn = () => {
    saveSeat(seat);
    setSpareDue(false);
  };
  return (
    <EntryPage game={saved.game} title="Keep a way back to your table">
      <SpareLink seat={saved} onDone={goOn} />
    </EntryPage>
  );
}

function Seated({ saved, first }: { saved: SavedSeat; first?: Target }) {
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
