import type { Table } from "@theurgy/client";

/** At a table with no GM, the host takes the GM's actions. */
export function actsAsGm({ you, has_gm, host_seat_id }: Table): boolean {
  return has_gm ? you.role === "gm" : you.id === host_seat_id;
}

/** A spectator only watches, and an app only hosts. */
export const plays = ({ role }: Table["you"]) => role === "gm" || role === "player";

/** Who plays a card, for its tag. */
export function playerOf(table: Table, seatId: string | undefined, otherwise: string): string {
  const seat = table.seats.find(({ id }) => id === seatId);
  if (!seat) return otherwise;
  return (seat.id === table.you.id ? "You" : seat.name) + (seat.away ? " (away)" : "");
}
