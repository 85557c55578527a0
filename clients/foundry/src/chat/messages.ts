/** One event, as one chat message. */

import { headline, type Table, type TableEvent } from "@theurgy/client";

import { covers, markOf, messageFlags, userAt } from "./flags";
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
  return game.messages.contents.findLast((message) => {
    const flags = messageFlags(message);
    return flags.tableId === tableId && flags.speechId === event.speech_id;
  });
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
    const content = `${quoted(event.prose)}<p><em>${escapeText(event.summary)}</em></p>`;
    await speech.update({ content, flags: { theurgy: { amended: markOf(event) } } });
  } else {
    const { speaker } = speakerOf(view, event);
    // Only a GM may post as another user.
    const author = (game.user.isGM ? authorOf(view, event) : undefined) ?? game.user;
    const speechId = event.type === "said" ? event.speech_id : undefined;
    const flags = { theurgy: { tableId, ...(speechId && { speechId }) } };
    const chatBubble = Boolean(speechId) && "token" in speaker && Boolean(speaker.token);
    await createOnce({ _id, author: author.id, speaker, flags, ...body(event) }, { chatBubble });
  }
}
