/** The log as it is read: each corrected speech or narration has its latest words, in place. */

import type { TableEvent } from "@theurgy/client";

export interface Passage {
  event: TableEvent;
  prose: string | undefined;
  revision?: "Corrected" | "Withdrawn";
}

/** The id by which a later event corrects this one's prose. */
export function proseIdOf(event: TableEvent): string | undefined {
  if (event.type === "said") return event.speech_id;
  return event.type === "sacrifice_narrated" && "sacrifice" in event
    ? event.sacrifice?.id
    : undefined;
}

function correctedIdOf(event: TableEvent): string | undefined {
  if (event.type === "narration_corrected" && "sacrifice_id" in event) return event.sacrifice_id;
  return event.type === "said" ? undefined : event.speech_id;
}

export function passagesOf(events: TableEvent[], undone: Set<number>): Passage[] {
  const passages: Passage[] = [];
  const byId = new Map<string, Passage>();
  for (const event of events) {
    if (event.silent) continue;
    const passage: Passage = { event, prose: event.prose };
    const correctedId = correctedIdOf(event);
    const first = correctedId && byId.get(correctedId);
    if (correctedId && undone.has(event.version)) {
      passage.prose = undefined;
    } else if (first) {
      first.prose = event.prose;
      first.revision = event.type === "speech_withdrawn" ? "Withdrawn" : "Corrected";
      passage.prose = undefined;
      // A narration's correction stays in the story, as it gives a reason and can be undone.
      if (event.speech_id) continue;
    } else {
      // A correction holds the words itself while what it corrects is not loaded.
      const id = correctedId ?? proseIdOf(event);
      if (id) byId.set(id, passage);
    }
    passages.push(passage);
  }
  // A speech's words are erased when it is amended, and this seat may not have that event.
  return passages.filter(
    ({ event, prose, revision }) => event.type !== "said" || prose || revision,
  );
}
