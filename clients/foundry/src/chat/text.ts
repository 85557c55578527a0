/** Plain text as a chat message, which Foundry renders as HTML. */

/** Foundry finds its own markup, such as `[[/r d6]]` or `@Macro[…]`, even in escaped text. */
const WORD_JOINER = "\u2060";

export function escapeText(text: string): string {
  const escaped = foundry.utils.escapeHTML(text.replaceAll("[", `${WORD_JOINER}[`));
  return escaped.replaceAll("\n", "<br>");
}

export function messageId(...parts: string[]): string {
  const fnv1a = (hash: bigint, byte: number) =>
    BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  const bytes = [...new TextEncoder().encode(parts.join(" "))];
  return bytes.reduce(fnv1a, 0xcbf29ce484222325n).toString(16).padStart(16, "0");
}

/** Foundry may draw a message again if its id is in use. */
export async function createOnce(
  data: ChatMessage.CreateData & { _id: string },
  options: { chatBubble?: boolean } = {},
): Promise<void> {
  try {
    if (!game.messages.has(data._id)) await ChatMessage.create(data, { ...options, keepId: true });
  } catch (error) {
    if (!game.messages.has(data._id)) throw error;
  }
}

/** A note to oneself in chat. Every browser is sent a whisper, so it is no place for a secret. */
export async function whisper(lines: string[]): Promise<void> {
  const _id = foundry.utils.randomID();
  const content = lines.map((line) => `<p>${escapeText(line)}</p>`).join("");
  await createOnce({ _id, content, speaker: { alias: "Theurgy" }, whisper: [game.user.id] });
}
