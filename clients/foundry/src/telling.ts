/** Text on its way into Foundry, which takes HTML everywhere. */

/** Foundry finds its own markup, such as `[[/r d6]]` or `@Macro[…]`, even in escaped text. */
const WORD_JOINER = "\u2060";

export function asHtml(text: string): string {
  const escaped = foundry.utils.escapeHTML(text.replaceAll("[", `${WORD_JOINER}[`));
  return escaped.replaceAll("\n", "<br>");
}

/** A note to oneself in chat. Every browser is sent a whisper, so it is no place for a secret. */
export async function whisper(lines: string[]): Promise<void> {
  const content = lines.map((line) => `<p>${asHtml(line)}</p>`).join("");
  await ChatMessage.create({ content, speaker: { alias: "Theurgy" }, whisper: [game.user.id] });
}

/** Shown in this browser alone, until it is dismissed. */
export function confide(text: string): void {
  ui.notifications.info(asHtml(text), { permanent: true, console: false });
}

export function complain(error: unknown): void {
  ui.notifications.error(asHtml(error instanceof Error ? error.message : String(error)));
}
