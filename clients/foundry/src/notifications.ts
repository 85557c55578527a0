/** Whispers and notifications. Foundry renders both as HTML, so their text is escaped. */

import { ProblemError } from "@theurgy/client";

import { rollsToMake } from "./help";

/** Foundry finds its own markup, such as `[[/r d6]]` or `@Macro[…]`, even in escaped text. */
const WORD_JOINER = "\u2060";

export function escapeText(text: string): string {
  const escaped = foundry.utils.escapeHTML(text.replaceAll("[", `${WORD_JOINER}[`));
  return escaped.replaceAll("\n", "<br>");
}

/** A note to oneself in chat. Every browser is sent a whisper, so it is no place for a secret. */
export async function whisper(lines: string[]): Promise<void> {
  const content = lines.map((line) => `<p>${escapeText(line)}</p>`).join("");
  await ChatMessage.create({ content, speaker: { alias: "Theurgy" }, whisper: [game.user.id] });
}

/** Shown in this browser alone, until it is dismissed. */
export function notifyPrivately(text: string) {
  return ui.notifications.info(escapeText(text), { permanent: true, console: false });
}

export function notifyError(error: unknown): void {
  if (error instanceof ProblemError && error.code === "faces_needed") {
    // It must stay in sight while the dice are rolled.
    notifyPrivately(rollsToMake(error.facesWanted));
    return;
  }
  ui.notifications.error(escapeText(error instanceof Error ? error.message : String(error)));
}
