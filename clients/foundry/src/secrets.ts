/** Secret events, which each browser reads with its own seat's token and shows only to its user. */

import { headline, type TableEvent } from "@theurgy/client";

import { notifyPrivately } from "./notifications";

const shownWhispers = new Map<string, ReturnType<typeof notifyPrivately>>();

export function showSecret(tableId: string, event: TableEvent): void {
  const { roll, prose, speech_id } = event;
  const faces = roll ? ` (${roll.dice.map(({ value }) => value).join(" ")})` : "";
  const shown = notifyPrivately(
    `In secret: ${headline(event)}${faces}${prose ? `: ${prose}` : ""}`,
  );
  if (!speech_id) return;
  const key = `${tableId} ${speech_id}`;
  const amended = shownWhispers.get(key);
  if (amended) ui.notifications.remove(amended);
  shownWhispers.set(key, shown);
}
