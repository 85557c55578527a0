import type { TableEvent } from "./types.js";

/** An event's line without its prose. Show it, and then `prose`. */
export function headline(event: Pick<TableEvent, "summary"> & { headline?: string }): string {
  return event.headline ?? event.summary;
}
