/** Each seated browser follows the log for its own secrets. The active GM's also posts it to chat. */

import { ProblemError, type Seat, type TableEvent } from "@theurgy/client";

import { post } from "./posting";
import { boundTable, keepToken, lastPosted, mySeat, notePosted } from "./settings";
import { complain, confide } from "./telling";

let current: { plan: string; reading: AbortController } | undefined;

/** Starts again if the seat or the poster has changed, and otherwise does nothing. */
export function follow(): void {
  const [seat, isPoster] = [mySeat(), game.user.isActiveGM];
  const plan = JSON.stringify([boundTable(), seat?.credentials, isPoster]);
  if (plan === current?.plan) return;
  current?.reading.abort();
  current = { plan, reading: new AbortController() };
  if (seat) read(seat, isPoster, current.reading.signal).catch(complain);
  else if (isPoster && boundTable()) {
    complain("The table's log reaches chat once you have a seat: /theurgy join or /theurgy claim.");
  }
}

async function read(seat: Seat, isPoster: boolean, signal: AbortSignal): Promise<void> {
  const { tableId, token } = seat.credentials;
  try {
    for await (const event of seat.stream({ after: lastPosted(tableId), signal })) {
      if (event.audience) confide(inSecret(event));
      if (!isPoster) continue;
      await post(tableId, event);
      await notePosted(tableId, event.id);
    }
  } catch (error) {
    const isUnseated = error instanceof ProblemError && error.status === 401;
    // Forgetting a dead token lets its player join again.
    if (isUnseated && mySeat()?.credentials.token === token) await keepToken(tableId, undefined);
    throw error;
  }
}

function inSecret({ summary, roll }: TableEvent): string {
  const faces = roll ? ` (${roll.dice.map(({ value }) => value).join(" ")})` : "";
  return `In secret: ${summary}${faces}`;
}
