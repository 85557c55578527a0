/** What a form holds, and the body of the action that it stands for. */

import type { ActionInput } from "@theurgy/client";

import { onlyChoice } from "./offers";

export type Value = string | boolean | string[] | Values | Values[];
export interface Values {
  [name: string]: Value | undefined;
}

/** A required number defaults to its minimum, or to zero, only if its range is narrower than this. */
const MAX_DEFAULTED_RANGE = 500;

/** What a field shows: what was typed or preset, as long as the table still offers it. */
export function displayedValue(input: ActionInput, current: Value | undefined): Value {
  const { kind, many, choices, initial, required, min = 0, max = Infinity } = input;
  if (kind === "group") return current ?? (many ? [] : {});
  if (kind === "boolean") return current ?? initial === "true";
  if (choices) {
    const offered = choices.map((each) => each.value);
    if (many) return offered.filter((value) => (current as string[] | undefined)?.includes(value));
    if (typeof current === "string" && (offered.includes(current) || (!current && !required)))
      return current;
    return onlyChoice(input)?.value ?? initial ?? "";
  }
  const guess = kind === "integer" && required && !many && max - min < MAX_DEFAULTED_RANGE;
  return current ?? initial ?? (guess ? String(Math.max(min, 0)) : "");
}

/** Whether anything is filled in, in a group of fields. */
export function isUsed(group: Value | undefined): boolean {
  return Object.values(group ?? {}).some(Boolean);
}

/**
 * An optional preset is sent only if it is changed, so an edit cannot undo someone else's. In an
 * edit, the service's `initial` values are present values, and count as presets.
 */
export function bodyOf(
  inputs: ActionInput[],
  typed: Values,
  preset: Values = {},
  isEdit = false,
): Record<string, unknown> {
  const entries = inputs.flatMap((input): [string, unknown][] => {
    const { name, required, initial, kind, many } = input;
    const isPreset = preset[name] !== undefined || (isEdit && initial !== undefined);
    const isKept =
      typed[name] === undefined ||
      (isEdit && isSame(typed[name], displayedValue(input, preset[name])));
    if (isKept && !required && (isPreset || initial === undefined)) return [];
    if (kind === "group" && !many && !required && !isUsed(typed[name])) return [];
    const shown = displayedValue(input, typed[name] ?? preset[name]);
    const sent = isMerged(name, isEdit) ? changedRanks(shown, preset[name]) : shown;
    const value = parsed(input, sent, isEdit);
    const isBlank = value === "" || (Array.isArray(value) && !value.length);
    const canBeCleared = kind === "text" || many;
    return isBlank && !(canBeCleared && (isPreset || required)) ? [] : [[name, value]];
  });
  return Object.fromEntries(entries);
}

/** Whether the service takes a field's rows one by one, and keeps those that are not sent. */
export function isMerged(name: string, isEdit: boolean): boolean {
  return isEdit && name === "devotion";
}

/** The ranks that the player changed, with the others as they are now. */
export function mergeRanks(typed: Value, before: Value = [], now: Value = []) {
  const own = changedRanks(typed, before);
  const isOwn = ({ god_id }: Values) => own.some((row) => row.god_id === god_id);
  const others = (now as Values[]).filter((row) => !isOwn(row));
  return {
    rows: [...others, ...(typed as Values[]).filter(isOwn)],
    overwrites: changedRanks(now, before).some(isOwn),
  };
}

/** The service keeps a Devotion that is not sent, so one that was emptied goes as 0. */
function changedRanks(typed: Value, preset: Value = []): Values[] {
  const [now, before] = [typed as Values[], preset as Values[]];
  const emptied = before.filter(({ god_id }) => now.every((row) => row.god_id !== god_id));
  return [
    ...now.filter((row) => !before.some((old) => isSame(old, row))),
    ...emptied.map((row) => ({ ...row, rank: "0" })),
  ];
}

export function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

function parsed(input: ActionInput, value: Value, isEdit: boolean): unknown {
  const { kind, many, fields = [] } = input;
  if (kind === "group") {
    return many
      ? (value as Values[]).map((row) => bodyOf(fields, row))
      : bodyOf(fields, value as Values, {}, isEdit);
  }
  if (typeof value !== "string") return value;
  if (kind === "integer") return many ? parseNumbers(value) : value.trim() && Number(value);
  return many
    ? value
        .split("\n")
        .map((line) => line.trim())
        .filter(Boolean)
    : value;
}

/** Numbers as people list them. Anything else is sent as typed, for the service to explain. */
export function parseNumbers(text: string): (number | string)[] {
  const words = text.split(/[\s,;]+/).filter(Boolean);
  return words.map((word) => (/^\d+$/.test(word) ? Number(word) : word));
}

/** True of anything but a number that the input does not allow. */
export function isInRange(input: ActionInput, value: unknown): boolean {
  const { kind, many, min = 0, max = Infinity, step = 1 } = input;
  const number = Number(value);
  return (
    kind !== "integer" || many || (number >= min && number <= max && (number - min) % step === 0)
  );
}

/** Drops the numbers that do not fit another offer's ranges, such as a spend at a new price. */
export function dropOutOfRange(inputs: ActionInput[], typed: Values): Values {
  const outOfRange = inputs.filter((input) => !isInRange(input, typed[input.name]));
  return { ...typed, ...Object.fromEntries(outOfRange.map(({ name }) => [name, undefined])) };
}
