/** Each seated browser keeps a live table, from which it keeps chat and its own card current. */

import { type LiveTable, ProblemError, type Seat, type Table } from "@theurgy/client";

import { removeCards, syncCard } from "./chat/cards";
import { saveUserFlags, userFlags } from "./chat/flags";
import { claimPosting, ensurePosted, lastPosted, seatedUsers } from "./chat/posting";
import { readDrawnSecrets } from "./chat/secrets";
import { notifyError } from "./notifications";
import { outbox } from "./outbox";
import { boundTable, mySeat, saveToken, service, serviceUrl } from "./settings";
import { lendSeat } from "./windows";

const RESTART_MS = 3000;

let current: { key: string; stop: AbortController; live?: LiveTable; error?: string } | undefined;

/** Restarts the stream if the service, the table or the seat has changed. */
export function syncStream(): void {
  const [table, seat] = [boundTable(), mySeat()];
  const key = JSON.stringify([serviceUrl(), table, seat?.credentials]);
  if (key === current?.key) return;
  current?.stop.abort();
  current = { key, stop: new AbortController() };
  if (seat) {
    start(seat);
    return;
  }
  void removeCards();
  if (table && game.user.isActiveGM && seatedUsers(table.tableId).every(({ isSelf }) => isSelf)) {
    notifyError(
      "The table's log reaches chat once you have a seat: /theurgy join or /theurgy claim.",
    );
  }
}

/** The brief view, with no request while the live table is connected. */
export async function currentView(seat: Seat): Promise<Table> {
  return current?.live?.status === "live" ? current.live.until() : seat.briefView();
}

/** Follows the table until that fails, and then starts over from what chat has. */
function start(seat: Seat): void {
  const session = current;
  if (!session) return;
  const stop = (session.stop = new AbortController());
  const fail = (error: unknown) => {
    if (stop.signal.aborted) return;
    stop.abort();
    const problem = error instanceof ProblemError ? error : undefined;
    if (problem?.status === 401) {
      onUnseated(seat, problem).catch(notifyError);
      return;
    }
    if (problem?.code !== "unknown_cursor" && String(error) !== session.error) notifyError(error);
    session.error = String(error);
    // A table that is not found may be on its way back from a backup.
    const waitMs = problem?.status === 404 ? 10 * RESTART_MS : RESTART_MS;
    setTimeout(() => current === session && start(seat), waitMs);
  };
  follow(seat, stop.signal, fail).then((live) => (session.live = live), fail);
}

async function follow(seat: Seat, signal: AbortSignal, fail: (error: unknown) => void) {
  const { tableId } = seat.credentials;
  const last = await lastPosted(seat, signal);
  let cursor = last.id;
  const live = seat.live({ after: cursor, signal });
  // One step at a time, in order. After a failure none is taken, so chat has no gap.
  let queue = Promise.resolve();
  const enqueue = (step: (view: Table) => Promise<void>, version = 0) => {
    queue = queue
      .then(() => live.until((view) => view.version >= version))
      .then((view) => (signal.aborted ? undefined : step(view)))
      .catch(fail);
  };
  enqueue(async ({ you }) => {
    if (userFlags(game.user, tableId)?.seatId !== you.id)
      await saveUserFlags(tableId, { seatId: you.id });
    lendSeat();
    await claimPosting(tableId);
  });
  // A stream starts with its view, and the card waits for the events that led to it.
  let seenVersion = last.version;
  const drawCard = () =>
    enqueue(async (view) => (seenVersion >= view.version ? syncCard(seat, view) : undefined));
  live.on("event", (event) => {
    const turn = { after: cursor, arrivedAt: performance.now(), signal };
    cursor = event.id;
    enqueue(async (view) => {
      // Every browser takes its turn at a secret's placeholder, so its author gives no one away.
      if (!event.silent || event.type === "secret") await ensurePosted(view, event, turn);
      seenVersion = event.version;
    }, event.version);
    drawCard();
  });
  live.on("change", drawCard);
  live.on("status", (status) => {
    if (status === "live") readDrawnSecrets();
    if (live.error) fail(live.error);
  });
  return live;
}

async function onUnseated({ credentials }: Seat, error: ProblemError): Promise<void> {
  const { tableId, token } = credentials;
  // The lost answer to the seat's own `new-token` holds the token that replaces this one.
  for (const move of outbox.moves.filter((each) => each.token === token)) {
    const answer = await service().check(move);
    if (answer?.token) return saveToken(tableId, answer.token);
  }
  // So does an answer that is still on its way, here or to the table's window.
  await new Promise((resolve) => setTimeout(resolve, RESTART_MS));
  if (mySeat()?.credentials.token !== token) return;
  // Forgetting a dead token lets its player join again.
  await saveToken(tableId, undefined);
  if (error.seatGone) await saveUserFlags(tableId, { seatId: null });
  notifyError(error);
}
