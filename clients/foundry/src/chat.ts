/** One event, as one chat message. */

import { headline, type TableEvent } from "@theurgy/client";

import { foundryRolls } from "./rolls";
import { escapeText } from "./notifications";

/** Foundry refuses a second message with an id, which resolves a race between two tabs. */
function messageId(tableId: string, key: string): string {
  const fnv1a = (hash: bigint, byte: number) =>
    BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  const bytes = [...new TextEncoder().encode(`${tableId} ${key}`)];
  return bytes.reduce(fnv1a, 0xcbf29ce484222325n).toString(16).padStart(16, "0");
}

function quoted(prose: string | undefined): string {
  return prose ? `<blockquote>${escapeText(prose)}</blockquote>` : "";
}

function messageData(event: TableEvent) {
  // Foundry sends every message to every browser, even a whisper.
  if (event.audience) return { content: "<p>Something happens in secret</p>" };
  const [title, prose] = [escapeText(headline(event)), quoted(event.prose)];
  // A correction replaces the content, and the flavor still says who spoke.
  if (event.type === "said") return { flavor: title, content: prose };
  const rolls = event.roll ? foundryRolls(event.roll) : [];
  if (!rolls.length) return { content: `<p>${title}</p>${prose}` };
  // Foundry draws the dice only in a message that has no HTML content of its own.
  return { flavor: title + prose, rolls, sound: CONFIG.sounds.dice };
}

export async function postEvent(tableId: string, event: TableEvent): Promise<void> {
  if (event.silent) return;
  const speechId = event.speech_id && !event.audience && messageId(tableId, event.speech_id);
  if (speechId && event.type !== "said" && game.messages.has(speechId)) {
    const note = `<p><em>${escapeText(event.summary)}</em></p>`;
    await ChatMessage.updateDocuments([{ _id: speechId, content: quoted(event.prose) + note }]);
    return;
  }
  const _id = speechId && event.type === "said" ? speechId : messageId(tableId, event.id);
  if (game.messages.has(_id)) return;
  try {
    const speaker = { alias: "Theurgy" };
    await ChatMessage.create({ _id, speaker, ...messageData(event) }, { keepId: true });
  } catch (error) {
    if (!game.messages.has(_id)) throw error;
  }
}
