/** Each seated browser follows the log for its own secrets. The active GM's also posts it to chat. */

import { ProblemError, type Seat, type TableEvent } from "@theurgy/client";

import { postEvent } from "./chat";
import { boundTable, saveToken, lastPosted, mySeat, saveLastPosted } from "./settings";
import { notifyError, notifyPrivately } from "./notifications";

let current: { key: string; controller: AbortController } | undefined;

/** Restarts the stream if the seat or the poster has changed, and otherwise does nothing. */
export function syncStream(): void {
  const [seat, isPoster] = [mySeat(), game.user.isActiveGM];
  const key = JSON.stringify([boundTable(), seat?.credentials, isPoster]);
  if (key === current?.key) return;
  current?.controller.abort();
  current = { key, controller: new AbortController() };
  if (seat) read(seat, isPoster, current.controller.signal).catch(notifyError);
  else if (isPoster && boundTable()) {
    notifyError(
      "The table's log reaches chat once you have a seat: /theurgy join or /theurgy claim.",
    );
  }
}

async function read(seat: Seat, isPoster: boolean, signal: AbortSignal): Promise<void> {
  const { tableId, token } = seat.credentials;
  try {
    for await (const event of seat.stream({ after: lastPosted(tableId), signal })) {
      if (event.audience) notifyPrivately(secretText(event));
      if (!isPoster) continue;
      await postEvent(tableId, event);
      await saveLastPosted(tableId, event.id);
    }
  } catch (error) {
    const isUnseated = error instanceof ProblemError && error.status === 401;
    // Forgetting a dead token lets its player join again.
    if (isUnseated && mySeat()?.credentials.token === token) await saveToken(tableId, undefined);
    throw error;
  }
}

function secretText({ summary, roll }: TableEvent): string {
  const faces = roll ? ` (${roll.dice.map(({ value }) => value).join(" ")})` : "";
  return `In secret: ${summary}${faces}`;
}
