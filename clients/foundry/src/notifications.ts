/** Foundry shows five notifications at a time, so only errors are any, and none is permanent. */

import { ProblemError } from "@theurgy/client";

import { whisperPrivately } from "./chat/private";
import { escapeText } from "./chat/text";
import { rollsToMake } from "./help";

export function notifyError(error: unknown): void {
  if (error instanceof ProblemError && error.code === "faces_needed") {
    // It must stay in sight while the dice are rolled.
    whisperPrivately([rollsToMake(error.facesWanted)]).catch(notifyError);
    return;
  }
  ui.notifications.error(escapeText(wordsFor(error)));
}

function wordsFor(error: unknown): string {
  if (error instanceof ProblemError) return error.playerMessage;
  return error instanceof Error ? error.message : String(error);
}
