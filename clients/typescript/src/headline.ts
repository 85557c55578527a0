import type { TableEvent } from "./types.js";

const oneLine = (text: string) => text.replace(/[\s\p{Cc}]+/gu, " ").trim();

/** An event's summary without the prose that it may end by quoting. Show it, and then `prose`. */
export function headline(event: Pick<TableEvent, "summary" | "prose" | "text">): string {
  const { summary } = event;
  // An event whose text an earlier one gave as prose has none of its own, and may still quote it.
  const line = oneLine(event.prose ?? event.text ?? "");
  for (const { index } of line ? summary.matchAll(/: /g) : []) {
    const quoted = oneLine(summary.slice(index + 2));
    const isCutShort = quoted.endsWith("…") && line.startsWith(quoted.slice(0, -1).trimEnd());
    if (quoted === line || isCutShort) return summary.slice(0, index);
  }
  return summary;
}
