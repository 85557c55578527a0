import type { Game } from "@theurgy/client";
import { useState } from "preact/hooks";

import { isEmbedded } from "../isEmbedded";
import { keyOfCast, NewTable } from "../lobby/NewTable";
import { useTable } from "./context";

/** The warning that a table is full, or nearly, and the host's way to go on in a new one. */
export function Fullness({ game }: { game: Game }) {
  const { table } = useTable();
  const [isGoingOn, setGoingOn] = useState(false);
  if (!table.fullness) return null;
  const cast = keyOfCast({ tableId: table.table_id, seatId: table.you.id });
  return (
    <section class="happening" aria-label="Room at this table">
      <p role="status">{table.fullness.detail}</p>
      {table.you.id === table.host_seat_id && !isEmbedded && (
        <div class="moves">
          <button onClick={() => setGoingOn(true)}>Go on in a new table</button>
        </div>
      )}
      {isGoingOn && <NewTable game={game} cast={cast} onClose={() => setGoingOn(false)} />}
    </section>
  );
}
