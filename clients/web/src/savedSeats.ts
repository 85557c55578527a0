/** The seats that this browser holds. It may hold several at one table, each in its own tab. */

import type { Credentials, Seat } from "@theurgy/client";

import { linkTo } from "./routes";
import { load, save } from "./storage";

/** Kept in localStorage, so the field names cannot change. */
export interface SavedSeat extends Credentials {
  seatId: string;
  seatName?: string;
  tableName?: string;
}

export function savedSeats(): SavedSeat[] {
  return (load("localStorage", "seats") ?? []) as SavedSeat[];
}

export function findSeat(tableId: string, seatId: string): SavedSeat | undefined {
  return savedSeats().find((each) => each.tableId === tableId && each.seatId === seatId);
}

function others({ tableId, seatId }: SavedSeat): SavedSeat[] {
  return savedSeats().filter((each) => each.tableId !== tableId || each.seatId !== seatId);
}

export function saveSeat(seat: SavedSeat): void {
  save("localStorage", "seats", [seat, ...others(seat)]);
}

export function forgetSeat(seat: SavedSeat): void {
  save("localStorage", "seats", others(seat));
}

/** Goes to the table, leaving no join code or token in the browser's Back list. */
export function enterTable({ credentials }: Pick<Seat, "credentials">, seatId: string): void {
  saveSeat({ ...credentials, seatId });
  // A page that embeds the table has no routes, and cancels this to show the table itself.
  const detail: SavedSeat = { ...credentials, seatId };
  if (!dispatchEvent(new CustomEvent("entertable", { detail, cancelable: true }))) return;
  const link = linkTo("table", credentials, seatId);
  if (link === location.href) location.reload();
  else if (location.hash.length > 2) location.replace(link);
  else location.assign(link);
}
