/** What the brief view says of a move: whether it is open, and what to fetch its inputs by. */

import type { LegalAction, Table } from "@theurgy/client";

import type { Move, Subjects } from "./offers";

/** A patch keeps the entries that it does not touch, and so their sets. */
const idSets = new WeakMap<LegalAction, Set<string | boolean>>();

function idsOf(entry: LegalAction): Set<string | boolean> {
  const ids =
    idSets.get(entry) ?? new Set([...(entry.subject_ids ?? []), ...(entry.other_ids ?? [])]);
  idSets.set(entry, ids);
  return ids;
}

/** The pinned ids that an entry would list. It lists no seats where naming one is optional. */
function listedSubjects(entry: LegalAction, subjects: Subjects): (string | boolean)[] {
  return Object.entries(subjects)
    .filter(([name]) => name.endsWith("_id") && (name !== "seat_id" || entry.other_ids))
    .map(([, id]) => id);
}

/** The action's entry, if it is open on all of the move's subjects. */
export function briefEntry(table: Table, { action, subjects }: Move): LegalAction | undefined {
  const entry = table.legal_actions.find((each) => each.action === action);
  // Only a seat's latest few speeches are listed, and older ones can be amended too.
  if ("speech_id" in subjects) return entry;
  // The same goes for rolls to mark, and `MarkButton` knows which.
  if (action === "mark-moment" && "roll_id" in subjects) return entry;
  return entry && listedSubjects(entry, subjects).every((id) => idsOf(entry).has(id))
    ? entry
    : undefined;
}

export function subjectOf(entry: LegalAction, { subjects }: Move): string | undefined {
  return listedSubjects(entry, subjects)[0] as string | undefined;
}
