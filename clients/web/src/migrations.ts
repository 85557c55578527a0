/** What earlier releases saved in this browser, in today's shape. */

import type { SavedSeat, StoredSeat } from "./savedSeats";

/** A seat from 0.1.0 names no service. Each service lists it, until one opens it and saves it. */
export function upgradeSeat(seat: SavedSeat, servicePath: string): StoredSeat {
  return { servicePath, ...seat };
}
