/** Keeps a button or an open form on the move that the player saw, while the table changes. */

import type { ActionInput, FormValues, LegalAction, Table } from "@theurgy/client";

import { resolve, type Target } from "./offers";
import { dropOutOfRange, isInRange, rankedBy, rowsOf, shownValue, valuesToSend } from "./values";

/** A form as the player sees it. */
export interface Shown {
  offer: LegalAction;
  subjects: FormValues;
  values: FormValues;
}

/** Why a form no longer holds. It then stays as it was. */
export interface Lapse {
  /** The fields that no longer fit. */
  fields: ActionInput[];
  /** By field: what someone else has made of a value that the form would overwrite. */
  overwritten?: FormValues;
  /** The nearest form that does hold, unless what it answered is over. */
  nearest?: Shown;
}

type Open = ReturnType<typeof resolve>;

const isSame = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

/** A button as it stood when it was pressed. Undo's form is the first to name its target. */
export function pressed(target: Target, { pins = [] }: LegalAction, table: Table): Target {
  // The view has the game session as a field of its own, and not among each entry's pins.
  const session = "session" in table ? table.session : table.session_number;
  const seen = [...pins, { name: "session_number", value: String(session) }];
  return { ...target, version: table.version, seen: target.action === "undo" ? undefined : seen };
}

/** The offers of a move, less those that answer something that opened after it was pressed. */
export function openAsSeen(legal: LegalAction[], target: Target): Open {
  const isSeen = ({ name, initial }: ActionInput) =>
    target.seen?.some((pin) => pin.name === name && pin.value === initial) ?? true;
  const asSeen = legal.filter(({ inputs }) => inputs.every((each) => !each.pinned || isSeen(each)));
  return resolve(asSeen, target);
}

/** Moves a form on to a newer offer only if that would make the very same move. */
export function follow(shown: Shown, open: Open): { shown: Shown; lapse?: Lapse } {
  if (open.offers.includes(shown.offer)) return { shown };
  const answered = ({ inputs }: LegalAction) =>
    inputs.filter(({ pinned }) => pinned).map(({ name, initial }) => [name, initial]);
  const isOther = ({ key }: LegalAction) => Number(key !== shown.offer.key);
  const [best] = open.offers
    .filter((offer) => isSame(answered(offer), answered(shown.offer)))
    .filter(() => isSame(open.subjects, shown.subjects))
    .map((offer) => compared(shown, offer))
    .sort((a, b) => a.changes - b.changes || isOther(a.next.offer) - isOther(b.next.offer));
  if (!best) return { shown, lapse: { fields: [] } };
  const { next, fields, overwritten, changes } = best;
  if (!changes) return { shown: next };
  const nearest = { ...next, values: dropOutOfRange(next.offer.inputs, next.values) };
  return { shown, lapse: { fields, overwritten, nearest } };
}

/** The form on another offer, and how much of it would then mean something else. */
function compared(shown: Shown, offer: LegalAction) {
  const named = ({ inputs }: LegalAction, name: string) => inputs.find((i) => i.name === name);
  const before = valuesToSend(shown.offer.inputs, shown.values, offer.edit);
  const values = { ...shown.values };
  const overwritten: FormValues = {};
  const merged = new Set<string>();
  for (const was of shown.offer.inputs) {
    const { name } = was;
    const now = named(offer, name);
    if (!now || shownValue(was) === shownValue(now)) continue;
    const ranks = offer.edit && name in before && mergedRanks(was, now, values[name]);
    if (!(name in before)) values[name] &&= shownValue(now);
    else if (ranks) values[name] = ranks;
    // A default that was on the screen counts as chosen.
    else values[name] ??= shownValue(was);
    if (ranks) merged.add(name);
    else if (offer.edit && name in before) overwritten[name] = now.initial ?? "";
  }
  const after = valuesToSend(offer.inputs, values, offer.edit);

  const differs = (name: string) => {
    const [was, now] = [named(shown.offer, name), named(offer, name)];
    if (name in overwritten || !!was?.required !== !!now?.required) return true;
    if (!was || !now) return values[name] !== undefined && (name in before || name in after);
    if (merged.has(name)) return false;
    if ((before[name] ?? "") !== (after[name] ?? "") || was.step !== now.step) return true;
    return isInRange(was, before[name]) && !isInRange(now, before[name]);
  };
  const added = offer.inputs.filter(({ name }) => !named(shown.offer, name));
  const fields = [...shown.offer.inputs, ...added].filter(({ name }) => differs(name));
  const isRepriced = offer.price?.amount !== shown.offer.price?.amount;
  const changes = fields.length + Number(isRepriced);
  return { next: { ...shown, offer, values }, fields, overwritten, changes };
}

/** The ranks that the player changed, with the others as they are now, unless both changed one. */
function mergedRanks(was: ActionInput, now: ActionInput, entered?: string): string | undefined {
  const [what, rank] = rankedBy(was) ?? [];
  if (!what || !rank || !entered) return undefined;
  const rankIn = (list: string | undefined, row: FormValues) =>
    rowsOf(list).find((each) => each[what.name] === row[what.name])?.[rank.name];
  const own = rowsOf(entered).filter((row) => row[rank.name] !== rankIn(was.initial, row));
  if (own.some((row) => rankIn(was.initial, row) !== rankIn(now.initial, row))) return undefined;
  const isOwn = (row: FormValues) => own.some((each) => each[what.name] === row[what.name]);
  return JSON.stringify([...rowsOf(now.initial).filter((row) => !isOwn(row)), ...own]);
}
