/** Each seated browser keeps a live table. The active GM's also posts its events to chat. */

import {
  type LiveTable,
  ProblemError,
  type Seat,
  type Table,
  type TableEvent,
} from "@theurgy/client";

import { postEvent } from "./chat";
import {
  boundTable,
  saveToken,
  lastPosted,
  lastSeen,
  mySeat,
  saveLastPosted,
  saveLastSeen,
  service,
} from "./settings";
import { notifyError } from "./notifications";
import { outbox } from "./outbox";
import { showSecret } from "./secrets";

let current: { key: string; live?: LiveTable } | undefined;

/** Restarts the stream if the seat or the poster has changed, and otherwise does nothing. */
export function syncStream(): void {
  const [seat, isPoster] = [mySeat(), game.user.isActiveGM];
  const key = JSON.stringify([boundTable(), seat?.credentials, isPoster]);
  if (key === current?.key) return;
  current?.live?.close();
  current = { key, live: seat && follow(seat, isPoster) };
  if (!seat && isPoster && boundTable()) {
    notifyError(
      "The table's log reaches chat once you have a seat: /theurgy join or /theurgy claim.",
    );
  }
}

/** The brief view, with no request while the live table is connected. */
export async function currentView(seat: Seat): Promise<Table> {
  return current?.live?.status === "live" ? current.live.until() : seat.briefView();
}

function follow(seat: Seat, isPoster: boolean): LiveTable {
  const { tableId } = seat.credentials;
  // Chat moves on while a player is away, and the whispers that she missed are not in it.
  const after = (isPoster ? undefined : lastSeen(tableId)) ?? lastPosted(tableId) ?? "0";
  const live = seat.live({ after });
  // Events are posted one at a time, in order. After a failure none is, so chat has no gap.
  let posting = Promise.resolve();
  let hasFailed = false;
  const post = async (event: TableEvent) => {
    if (hasFailed || current?.live !== live) return;
    await postEvent(tableId, event);
    await saveLastPosted(tableId, event.id);
  };
  live.on("event", (event) => {
    if (event.audience) showSecret(tableId, event);
    saveLastSeen(tableId, event.id).catch(notifyError);
    if (!isPoster) return;
    posting = posting
      .then(() => post(event))
      .catch((error: unknown) => {
        hasFailed = true;
        notifyError(error);
      });
  });
  live.on("status", () => {
    if (live.error) void posting.then(() => onEnded(seat, live.error)).catch(notifyError);
  });
  return live;
}

async function onEnded({ credentials: { tableId, token } }: Seat, error: unknown): Promise<void> {
  const isUnseated = error instanceof ProblemError && error.status === 401;
  // The lost answer to the seat's own `new-token` holds the token that replaces this one.
  for (const move of isUnseated ? outbox.moves.filter((each) => each.token === token) : []) {
    const answer = await service().check(move);
    if (answer?.token) return saveToken(tableId, answer.token);
  }
  // Forgetting a dead token lets its player join again.
  if (isUnseated && mySeat()?.credentials.token === token) await saveToken(tableId, undefined);
  notifyError(error);
}
