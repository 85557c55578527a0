export { ProblemError, TheurgyError, UnreachableError } from "./errors.js";
export { headline } from "./headline.js";
export { type Link, parseLink } from "./links.js";
export { LiveTable, type LiveOptions, type LiveStatus, type LiveUpdates } from "./live.js";
export { Seat, type ActOptions, type ViewOptions } from "./seat.js";
export type { StreamOptions, StreamStatus } from "./stream.js";
export { Theurgy } from "./theurgy.js";
export type { CallOptions, Settings } from "./transport.js";
export type * from "./types.js";
