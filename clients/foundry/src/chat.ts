/** One event, as one chat message. */

import type { TableEvent } from "@theurgy/client";

import { foundryRolls } from "./rolls";
import { escapeText } from "./notifications";

/** Foundry refuses a second message with an id, which resolves a race between two tabs. */
function messageId(tableId: string, eventId: string): string {
  const fnv1a = (hash: bigint, byte: number) =>
    BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  const bytes = [...new TextEncoder().encode(`${tableId} ${eventId}`)];
  return bytes.reduce(fnv1a, 0xcbf29ce484222325n).toString(16).padStart(16, "0");
}

function messageData({ summary, text, roll, audience }: TableEvent) {
  if (audience) return { content: "<p>Something happens in secret</p>" };
  const prose = text ? `<blockquote>${escapeText(text)}</blockquote>` : "";
  const rolls = roll ? foundryRolls(roll) : [];
  if (!rolls.length) return { content: `<p>${escapeText(summary)}</p>${prose}` };
  // Foundry draws the dice only in a message that has no HTML content of its own.
  return { flavor: escapeText(summary) + prose, rolls, sound: CONFIG.sounds.dice };
}

export async function postEvent(tableId: string, event: TableEvent): Promise<void> {
  const _id = messageId(tableId, event.id);
  if (game.messages.has(_id)) return;
  try {
    const speaker = { alias: "Theurgy" };
    await ChatMessage.create({ _id, speaker, ...messageData(event) }, { keepId: true });
  } catch (error) {
    if (!game.messages.has(_id)) throw error;
  }
}
