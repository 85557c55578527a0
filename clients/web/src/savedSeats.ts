/** The seats that this browser holds. It may hold several at one table, each in its own tab. */

import type { Credentials, Seat } from "@theurgy/client";

import { isEmbedded } from "./isEmbedded";
import { upgradeSeat } from "./migrations";
import { linkTo } from "./routes";
import { SERVICE_URL } from "./service";
import { load, save } from "./storage";

/** Kept in localStorage, so the field names cannot change. */
export interface SavedSeat extends Credentials {
  seatId: string;
  seatName?: string;
  tableName?: string;
  /** How and when this browser came by the seat, which tells a copy from its original. */
  origin?: "Opened" | "Copied" | "Imported";
  since?: number;
  /** Whether its host is still to be asked to save a spare link. */
  isSpareDue?: boolean;
}

export interface StoredSeat extends SavedSeat {
  /** Services under one origin share its storage. */
  servicePath: string;
}

const SERVICE_PATH = new URL(SERVICE_URL).pathname;

function everySeat(): SavedSeat[] {
  return (load("localStorage", "seats") ?? []) as SavedSeat[];
}

/** Those that are not known to be another service's. */
export function savedSeats(): SavedSeat[] {
  return everySeat()
    .map((seat) => upgradeSeat(seat, SERVICE_PATH))
    .filter(({ servicePath }) => servicePath === SERVICE_PATH);
}

/** Under any path, so that a table's link still opens after its service has moved to another. */
export function findSeat(tableId: string, seatId: string): SavedSeat | undefined {
  return everySeat().find((each) => each.tableId === tableId && each.seatId === seatId);
}

function others({ tableId, seatId }: SavedSeat): SavedSeat[] {
  return everySeat().filter((each) => each.tableId !== tableId || each.seatId !== seatId);
}

export function saveSeat(seat: SavedSeat): void {
  if (isEmbedded) {
    // The page that lent the table its seat keeps it.
    dispatchEvent(new CustomEvent("saveseat", { detail: seat }));
    return;
  }
  const old = findSeat(seat.tableId, seat.seatId) ?? { since: Date.now() };
  save("localStorage", "seats", [{ ...old, ...seat, servicePath: SERVICE_PATH }, ...others(seat)]);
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
export function enterTable(
  { credentials }: Pick<Seat, "credentials">,
  seatId: string,
  made?: Pick<SavedSeat, "origin" | "tableName">,
): void {
  saveSeat({ ...credentials, seatId, ...(made && { ...made, isSpareDue: true }) });
  // A browser may refuse, and a page on plain HTTP cannot ask.
  (navigator as Partial<Navigator>).storage?.persist().catch(() => undefined);
  // A page that embeds the table has no routes, and cancels this to show the table itself.
  const detail: SavedSeat = { ...credentials, seatId };
  if (!dispatchEvent(new CustomEvent("entertable", { detail, cancelable: true }))) return;
  const link = linkTo("table", credentials, seatId);
  if (link === location.href) location.reload();
  else if (location.hash.length > 2) location.replace(link);
  else location.assign(link);
}
