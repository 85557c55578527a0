/** A secret's message is a placeholder. Each browser reads the event with its own seat's token. */

import { headline, ProblemError, type TableEvent } from "@theurgy/client";

import { element, paragraph } from "../element";
import { mySeat } from "../settings";
import { messageFlags } from "./flags";
import { setPrivateContent } from "./private";
import { messageId } from "./text";

/** By message id: the token that it was last read with. */
const readWith = new Map<string, string>();
/** By table and speech: a whisper and its amendments, of which only the latest is shown. */
const whispers = new Map<string, { id: string; version: number }>();
const drawn = new Set<ChatMessage.Implementation>();

export async function readSecret(message: ChatMessage.Implementation): Promise<void> {
  const { tableId, secretAfter } = messageFlags(message);
  const [seat, id] = [mySeat(), message.id];
  if (!secretAfter || !id) return;
  drawn.add(message);
  if (!seat || seat.credentials.tableId !== tableId || readWith.get(id) === seat.credentials.token)
    return;
  readWith.set(id, seat.credentials.token);
  try {
    const [event] = (await seat.events({ after: secretAfter, limit: 1 })).events;
    // After a restore, another event may stand in its place.
    if (event?.audience && messageId(tableId, event.id, event.at) === id) show(tableId, id, event);
  } catch (error) {
    if (error instanceof ProblemError && error.code === "unknown_cursor") return;
    // The placeholder stands, and the stream reports a service or a seat that is gone.
    readWith.delete(id);
  }
}

/** For when a seat is taken or its connection returns, after chat was drawn. */
export function readDrawnSecrets(): void {
  for (const message of drawn) void readSecret(message);
}

function show(tableId: string, id: string, event: TableEvent): void {
  const { roll, prose, speech_id, version } = event;
  const faces = roll ? ` (${roll.dice.map(({ value }) => value).join(" ")})` : "";
  setPrivateContent(id, () => [
    paragraph(`In secret: ${headline(event)}${faces}`),
    ...(prose ? [element("blockquote", {}, prose)] : []),
  ]);
  if (!speech_id) return;
  const key = `${tableId} ${speech_id}`;
  const [mine, other] = [{ id, version }, whispers.get(key)];
  const [earlier, later] = other && other.version > version ? [mine, other] : [other, mine];
  whispers.set(key, later);
  if (earlier && earlier.id !== later.id) {
    setPrivateContent(earlier.id, () => [paragraph("In secret: a whisper that was changed later")]);
  }
}
