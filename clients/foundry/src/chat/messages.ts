/** One event, as one chat message. */

import { headline, type Table, type TableEvent } from "@theurgy/client";

import { covers, type Mark, markOf, type MessageFlags, messageFlags, userAt } from "./flags";
import { foundryRolls } from "./rolls";
import { speakerOf } from "./speakers";
import { createOnce, escapeText, messageId } from "./text";

/** Foundry sends every message to every browser, even a whisper. */
const isSecret = (event: TableEvent) => Boolean(event.audience) || event.type === "secret";

const idOf = (tableId: string, { id, at }: TableEvent) => messageId(tableId, id, at);

function quoted(prose: string | undefined): string {
  return prose ? `<blockquote>${escapeText(prose)}</blockquote>` : "";
}

function body(event: TableEvent) {
  const [title, prose] = [escapeText(headline(event)), quoted(event.prose)];
  // A correction replaces the content, and the flavor still says who spoke.
  if (event.type === "said") return { flavor: title, content: prose };
  const rolls = event.roll ? foundryRolls(event.roll) : [];
  if (!rolls.length) return { content: `<p>${title}</p>${prose}` };
  // Foundry draws the dice only in a message that has no HTML content of its own.
  return { flavor: title + prose, rolls, sound: CONFIG.sounds.dice };
}

/** The message of the speech that an event corrects or withdraws. */
function amendedBy(tableId: string, event: TableEvent) {
  if (!event.speech_id || event.type === "said" || isSecret(event)) return undefined;
  return latestSpeeches().get(speechKey({ tableId, speechId: event.speech_id }));
}

const speechKey = ({ tableId, speechId }: MessageFlags) => JSON.stringify([tableId, speechId]);
const orderOf = (mark?: Mark) => `${mark?.at ?? ""} ${String(mark?.version ?? 0).padStart(12)}`;

/** The messages that hold a speech or a change to it, earliest words first. */
function speeches() {
  const order = (message: Pick<ChatMessage.Implementation, "flags">) =>
    orderOf(messageFlags(message).amended);
  return game.messages
    .filter((message) => Boolean(messageFlags(message).speechId))
    .sort((one, other) => Number(order(one) > order(other)) - Number(order(one) < order(other)));
}

const latestSpeeches = () => new Map(speeches().map((m) => [speechKey(messageFlags(m)), m]));

/**
 * Only a GM or its author can change a message, so others post a withdrawal as a new one.
 * This erases the old words, once a user who may is online.
 */
export async function eraseOldWords(): Promise<void> {
  const latest = latestSpeeches();
  for (const message of speeches()) {
    const flags = messageFlags(message);
    if (flags.isErased || latest.get(speechKey(flags))?.id === message.id) continue;
    if (!game.user.isGM && !message.isAuthor) continue;
    const content = "<p><em>Corrected or withdrawn below</em></p>";
    await message.update({ content, flags: { theurgy: { isErased: true } } });
  }
}

export function isInChat(tableId: string, event: TableEvent): boolean {
  const speech = amendedBy(tableId, event);
  return (
    game.messages.has(idOf(tableId, event)) || covers(speech && messageFlags(speech).amended, event)
  );
}

/** The user whose message an event should be, if its seat has one in this world. */
export function authorOf(view: Table, event: TableEvent) {
  return isSecret(event) ? undefined : userAt(view.table_id, speakerOf(view, event).seatId);
}

/** `after` is the cursor before the event. */
export async function postEvent(view: Table, event: TableEvent, after: string): Promise<void> {
  const tableId = view.table_id;
  const _id = idOf(tableId, event);
  const speech = amendedBy(tableId, event);
  if (isSecret(event)) {
    const flags = { theurgy: { tableId, secretAfter: after } };
    const content = "<p>Something happens in secret</p>";
    await createOnce({ _id, speaker: { alias: "Theurgy" }, content, flags });
  } else if (speech && (game.user.isGM || speech.isAuthor)) {
    const content = `${quoted(event.prose)}<p><em>${escapeText(headline(event))}</em></p>`;
    await speech.update({ content, flags: { theurgy: { amended: markOf(event) } } });
  } else {
    const { speaker } = speakerOf(view, event);
    // Only a GM may post as another user.
    const author = (game.user.isGM ? authorOf(view, event) : undefined) ?? game.user;
    const speechId = event.speech_id;
    const flags = { theurgy: { tableId, ...(speechId && { speechId, amended: markOf(event) }) } };
    const chatBubble = event.type === "said" && "token" in speaker && Boolean(speaker.token);
    await createOnce({ _id, author: author.id, speaker, flags, ...body(event) }, { chatBubble });
  }
}
