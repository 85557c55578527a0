import { useState } from "preact/hooks";

import { Alerts } from "../alerts/Alerts";
import { NamedButtons } from "../moves/Moves";
import { Dialog } from "../components/Dialog";
import { ErrorMessage } from "../components/ErrorMessage";
import { isEmbedded } from "../isEmbedded";
import { forgetSeat, type SavedSeat } from "../savedSeats";
import { useSubmit } from "../useSubmit";
import { useTable } from "./context";
import { Downloads } from "./Downloads";
import { ForkTable } from "./ForkTable";

/** These have their own places, such as the header and the list of seats. */
const ELSEWHERE =
  /^(undo|leave|hand-over|(new|add)-token|new-join-code|(rename|remove)-seat|set-(away|metadata)|rename-table|say)$/;

export function TableMenu({ saved, onClose }: { saved: SavedSeat; onClose: () => void }) {
  const { table, seat } = useTable();
  const { attempt, error } = useSubmit();
  const [isDeleting, setDeleting] = useState(false);
  const offers = table.legal_actions.filter(({ action }) => !ELSEWHERE.test(action));
  const buttons = (ofTheTable: boolean) => (
    <NamedButtons entries={offers.filter(({ group }) => (group === "table") === ofTheTable)} />
  );

  const remove = () =>
    attempt(async () => {
      await seat.deleteTable();
      forgetSeat({ ...saved, ...seat.credentials });
      location.replace("#/");
    });

  return (
    <Dialog title="Menu" onClose={onClose}>
      <Alerts />
      <Downloads />
      <h3>The dice</h3>
      <p>
        This table's dice are {table.dice.mode}.
        {table.dice.commitment && (
          <>
            {" "}
            The hash of their seed is <code>{table.dice.commitment}</code>.
          </>
        )}
      </p>
      {buttons(true)}
      {table.you.role !== "spectator" && (
        <details class="every-move">
          <summary>Every move open to you</summary>
          {buttons(false)}
        </details>
      )}
      {table.you.id === table.host_seat_id && !isEmbedded && <ForkTable />}
      {table.you.id === table.host_seat_id && (
        <details onToggle={() => setDeleting(false)}>
          <summary>Delete this table</summary>
          <p>The table and its whole story go, for everyone and for good.</p>
          <button class="danger" onClick={isDeleting ? remove : () => setDeleting(true)}>
            {isDeleting ? "Yes, delete it for good" : "Delete it"}
          </button>
        </details>
      )}
      <ErrorMessage error={error} />
    </Dialog>
  );
}
