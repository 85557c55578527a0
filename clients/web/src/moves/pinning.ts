/** Keeps a button or an open form on the move that the player saw, while the table changes. */

import type { ActionInput, LegalAction } from "@theurgy/client";

import { isEdit } from "./labels";
import { type Move, type Subjects, resolve } from "./offers";
import {
  bodyOf,
  displayedValue,
  dropOutOfRange,
  isInRange,
  isMerged,
  isSame,
  mergeRanks,
  type Values,
} from "./values";

/** A form as the player sees it. */
export interface Shown {
  offer: LegalAction;
  subjects: Subjects;
  values: Values;
  /** The present values that it stands on. */
  preset?: Values;
}

type Open = ReturnType<typeof resolve>;

/** A move as its button stood when it was pressed. Undo's form is the first to name its target. */
export function pressed(move: Move, entry: LegalAction): Move {
  return move.action === "undo" ? move : { ...move, seen: entry.pins ?? [] };
}

/** The offers of a move, less those that answer something that opened after it was pressed. */
export function openAsSeen(legal: LegalAction[], move: Move): Open {
  const isSeen = ({ name, initial }: ActionInput) =>
    move.seen?.some((pin) => pin.name === name && pin.value === initial) ?? true;
  const asSeen = legal.filter(({ inputs }) => inputs.every((each) => !each.pinned || isSeen(each)));
  return resolve(asSeen, move);
}

export interface Followed {
  shown: Shown;
  /** Set once the form no longer holds. It then stays as it was. */
  lapse?: {
    /** The fields that no longer fit. */
    fields: ActionInput[];
    /** By field: what someone else has made of a value that the form would overwrite. */
    overwritten?: Values;
    /** The nearest form that does hold, unless what it answered is over. */
    nearest?: Shown;
  };
}

/** Moves a form on to a newer offer only if that would make the very same move. */
export function follow(shown: Shown, open: Open, move: Move): Followed {
  if (open.offers.includes(shown.offer) && isSame(shown.preset, move.preset)) return { shown };
  const answered = ({ inputs }: LegalAction) =>
    inputs.filter(({ pinned }) => pinned).map(({ name, initial }) => [name, initial]);
  const isRelabelled = ({ label }: LegalAction) => Number(label !== shown.offer.label);
  const [best] = open.offers
    .filter((offer) => isSame(answered(offer), answered(shown.offer)))
    .filter(() => isSame(open.subjects, shown.subjects))
    .map((offer) => compared(shown, offer, move))
    .sort(
      (a, b) => a.changes - b.changes || isRelabelled(a.next.offer) - isRelabelled(b.next.offer),
    );
  if (!best) return { shown, lapse: { fields: [] } };
  const { next, fields, overwritten, changes } = best;
  if (!changes) return { shown: next };
  const nearest = { ...next, values: dropOutOfRange(next.offer.inputs, next.values) };
  return { shown, lapse: { fields, overwritten, nearest } };
}

/** The form on another offer, and how much of it would then mean something else. */
function compared(shown: Shown, offer: LegalAction, { action, preset }: Move) {
  const named = ({ inputs }: LegalAction, name: string) => inputs.find((i) => i.name === name);
  const before = bodyOf(shown.offer.inputs, shown.values, shown.preset, isEdit(action));

  // A default that was on the screen counts as chosen.
  const values = { ...shown.values };
  const overwritten: Values = {};
  for (const input of shown.offer.inputs.filter(({ name }) => name in before)) {
    const { name } = input;
    const now = named(offer, name);
    if (!now) continue;
    const present = preset?.[name] ?? (isEdit(action) ? now.initial : undefined);
    const stood = shown.preset?.[name] ?? (isEdit(action) ? input.initial : undefined);
    const typed = values[name];
    if (typed && isMerged(name, isEdit(action))) {
      const { rows, overwrites } = mergeRanks(typed, stood, present);
      if (!isSame(stood, present)) values[name] = rows;
      if (overwrites) overwritten[name] = present;
      continue;
    }
    if (!isSame(stood, present)) overwritten[name] = present;
    const seen = displayedValue(input, values[name] ?? shown.preset?.[name]);
    if (!isSame(seen, displayedValue(now, values[name] ?? preset?.[name]))) values[name] = seen;
  }
  const after = bodyOf(offer.inputs, values, preset, isEdit(action));

  const differs = (name: string) => {
    const [was, now] = [named(shown.offer, name), named(offer, name)];
    if (name in overwritten || !!was?.required !== !!now?.required) return true;
    if (!was || !now) return values[name] !== undefined && (name in before || name in after);
    if (!isSame(before[name], after[name]) || was.step !== now.step) return true;
    return name in before && isInRange(was, before[name]) && !isInRange(now, before[name]);
  };
  const added = offer.inputs.filter(({ name }) => !named(shown.offer, name));
  const fields = [...shown.offer.inputs, ...added].filter(({ name }) => differs(name));
  const isRepriced = offer.price?.amount !== shown.offer.price?.amount;
  const changes = fields.length + Number(isRepriced);
  return { next: { ...shown, offer, values, preset }, fields, overwritten, changes };
}
