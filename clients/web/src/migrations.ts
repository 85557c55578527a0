/** What earlier releases saved in this browser, in today's shape. */

/** A seat from 0.1.0 names no service. Each service lists it, until one opens it and saves it. */
export function upgradeSeat<Seat extends object>(seat: Seat, servicePath: string) {
  return { servicePath, ...seat };
}
