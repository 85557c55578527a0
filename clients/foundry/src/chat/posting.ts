/** Any seated browser can post the log. Each waits its turn, and posts what is still missing. */

import type { Seat, Table, TableEvent } from "@theurgy/client";

import { oldMarks } from "../migrations";
import { covers, type Mark, markOf, saveUserFlags, userFlags } from "./flags";
import { authorOf, isInChat, postEvent } from "./messages";

/** How long each user ahead in line has, in case that browser is asleep or holds no token. */
const TURN_MS = 4000;
/** How long a tab's claim to post takes to reach the same user's other tabs. */
const CLAIM_MS = 300;
/** How much of its story a table brings to a world that has posted none of it. */
const PAGE_EVENTS = 200;

const changes = new EventTarget();

/** Call it when a message or a user has changed. */
export function onWorldChange(): void {
  changes.dispatchEvent(new Event("change"));
}

function nextChange(withinMs: number): Promise<unknown> {
  return new Promise((resolve) => {
    const signal = AbortSignal.timeout(Math.ceil(withinMs));
    changes.addEventListener("change", resolve, { once: true, signal });
    signal.addEventListener("abort", resolve);
  });
}

/** They outlast the messages, so a chat that was cleared is not filled again. */
function marksOf(tableId: string): Mark[] {
  return game.users.contents.flatMap((user) => userFlags(user, tableId)?.posted ?? []);
}

/**
 * The event after which chat has nothing. It is looked for from the end of the log, since after
 * a restore a saved cursor may be past the end, or name another event.
 */
export async function lastPosted(seat: Seat, signal: AbortSignal): Promise<Omit<Mark, "at">> {
  const { tableId } = seat.credentials;
  const marks = marksOf(tableId).length ? marksOf(tableId) : oldMarks(tableId);
  for (let before: string | undefined; ;) {
    const { events, has_earlier } = await seat.lastEvents(
      { last: PAGE_EVENTS, before },
      { signal },
    );
    const posted = events.findLast((event) => marks.some((mark) => covers(mark, event)));
    const [first] = events;
    if (posted) return posted;
    if (!has_earlier || !first) return { id: "0", version: 0 };
    if (!marks.length) return first;
    before = first.id;
  }
}

export function seatedUsers(tableId: string) {
  return game.users.filter((user) => user.active && Boolean(userFlags(user, tableId)?.seatId));
}

/** GMs first, who can post as anyone. Then the event's own user, and then the others. */
function placeInLine(view: Table, event: TableEvent): number {
  const author = authorOf(view, event);
  const rank = (user: Pick<User.Implementation, "id" | "isGM">) =>
    `${user.isGM ? 0 : user.id === author?.id ? 1 : 2}${user.id ?? ""}`;
  return seatedUsers(view.table_id).filter((user) => rank(user) < rank(game.user)).length;
}

const TAB_ID = Math.random().toString(36).slice(2);

const isPoster = (tableId: string) => userFlags(game.user, tableId)?.posterId === TAB_ID;

/** Foundry draws a message again if it is created twice, so one tab posts for each user. */
export async function claimPosting(tableId: string): Promise<void> {
  if (isPoster(tableId)) return;
  await saveUserFlags(tableId, { posterId: TAB_ID });
  await new Promise((resolve) => setTimeout(resolve, CLAIM_MS));
}

/** When another browser last showed that it is posting. */
let othersPostedAt = 0;

/** Returns once the event is in chat, so that a caller who awaits each keeps them in order. */
export async function ensurePosted(
  view: Table,
  event: TableEvent,
  { after, arrivedAt, signal }: { after: string; arrivedAt: number; signal: AbortSignal },
): Promise<void> {
  const tableId = view.table_id;
  while (!signal.aborted) {
    if (isInChat(tableId, event) || marksOf(tableId).some((mark) => covers(mark, event))) {
      othersPostedAt = performance.now();
      return;
    }
    const place = placeInLine(view, event) + (isPoster(tableId) ? 0 : 0.5);
    const waitMs = Math.max(arrivedAt, othersPostedAt) + place * TURN_MS - performance.now();
    if (waitMs > 0) {
      await nextChange(waitMs);
    } else if (isPoster(tableId)) {
      await postEvent(view, event, after);
      return saveUserFlags(tableId, { posted: markOf(event) });
    } else {
      // The tab that was posting has closed. Of several that notice, the last to claim goes on.
      await claimPosting(tableId);
      if (!isPoster(tableId)) othersPostedAt = performance.now();
    }
  }
}
