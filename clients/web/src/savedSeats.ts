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

/** Whether no other tab has replaced this seat's token, or forgotten it. */
export function isCurrent({ tableId, seatId, token }: SavedSeat): boolean {
  return findSeat(tableId, seatId)?.token === token;
}

/** A tab whose token is old must not forget the one that another tab has since been given. */
export function forgetSeat(seat: SavedSeat): void {
  if (isCurrent(seat)) save("localStorage", "seats", others(seat));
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
