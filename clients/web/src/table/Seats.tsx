import type { Schemas, Table } from "@theurgy/client";

import { MoveButton } from "../moves/Moves";
import { Dialog } from "../components/Dialog";
import { useTable } from "./context";
import { Devices } from "./Devices";
import { HostSeesAll } from "./HostSeesAll";
import { Invitation } from "./Invitation";
import { actsAsGm, plays } from "./seating";

export function roleOf(table: Table, seat: Schemas["Seat"]): string {
  const role = seat.role === "gm" ? "GM" : seat.role;
  return seat.id === table.host_seat_id ? `${role} and host` : role;
}

export function Seats({ onClose }: { onClose: () => void }) {
  const { table } = useTable();
  return (
    <Dialog title="Seats" onClose={onClose}>
      <ul class="seats">
        {table.seats.map((seat) => (
          <SeatRow key={seat.id} seat={seat} />
        ))}
      </ul>
      <p>
        <small>Nothing waits for someone who is away. They are back as soon as they act.</small>
      </p>
      <HostSeesAll />
      <Invitation />
      <MoveButton action="new-join-code" look="small" />
    </Dialog>
  );
}

function SeatRow({ seat }: { seat: Schemas["Seat"] }) {
  const { table } = useTable();
  const isYou = seat.id === table.you.id;
  const named = { seat_id: seat.id };
  const isHost = table.you.id === table.host_seat_id;
  // Only the host's offers name a seat. Everyone else's are about their own.
  const on = isHost ? named : undefined;
  return (
    <li aria-label={seat.name}>
      <p>
        <b dir="auto">{seat.name}</b> <small>{roleOf(table, seat)}</small>{" "}
        {isYou && <span class="tag">You</span>} {seat.away && <span class="tag">Away</span>}
      </p>
      <div class="moves">
        {(isYou || isHost || actsAsGm(table)) && plays(seat) && (
          <MoveButton
            action="set-away"
            on={{ ...named, away: String(!seat.away) }}
            label={seat.away ? "Mark as back" : "Mark as away"}
            look="small"
          />
        )}
        {(isYou || isHost) && (
          <>
            <MoveButton action="rename-seat" on={on} look="small" />
            <MoveButton
              action="new-token"
              on={on}
              label={isYou ? "Move to another device" : "Hand back by link"}
              look="small"
            />
          </>
        )}
        {isYou && <Devices />}
        <MoveButton
          action="hand-over"
          on={{ ...named, role: "gm" }}
          label="Make GM"
          isChecked
          look="small"
        />
        <MoveButton
          action="hand-over"
          on={{ ...named, role: "host" }}
          label="Make host"
          isChecked
          look="small"
        />
        <MoveButton action="remove-seat" on={named} look="small" />
        {isYou && <MoveButton action="leave" look="small" />}
      </div>
    </li>
  );
}
