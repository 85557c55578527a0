/** What the brief view says of a move: whether it is open, and what to fetch its inputs by. */

import type { LegalAction, Table } from "@theurgy/client";

import type { Target } from "./offers";

export interface Subject {
  subjectId?: string;
  subjectKind?: string;
}

/** A patch keeps the entries that it does not touch, and so their sets. */
const idSets = new WeakMap<LegalAction, Set<string | undefined>>();

function idsOf(entry: LegalAction): Set<string | undefined> {
  const ids =
    idSets.get(entry) ?? new Set([...(entry.subject_ids ?? []), ...(entry.other_ids ?? [])]);
  idSets.set(entry, ids);
  return ids;
}

/** The subjects that an entry would list. It lists no seats where naming one is optional. */
export function subjectsOf(entry: LegalAction, { subjects }: Target): Subject[] {
  return Object.entries(subjects)
    .filter(([name]) => name.endsWith("_id") && (name !== "seat_id" || entry.other_ids))
    .map(([name, id]) => ({ subjectId: id, subjectKind: /^(god|hero)_id$/.exec(name)?.[1] }));
}

/** The action's entry, if it is open on all of the target's subjects. */
export function briefEntry(table: Table, target: Target): LegalAction | undefined {
  const entry = table.legal_actions.find((each) => each.action === target.action);
  if (!entry || target.isUnlisted) return entry;
  // A God and the Hero that she was have one id.
  const isListed = ({ subjectId = "", subjectKind }: Subject) =>
    idsOf(entry).has(subjectId) &&
    (!subjectKind || (entry.subject_kinds?.[subjectId] ?? subjectKind) === subjectKind);
  return subjectsOf(entry, target).every(isListed) ? entry : undefined;
}
