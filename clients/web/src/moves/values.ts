/** What a form holds and sends: a string for each input, with lists and groups as JSON text. */

import { type ActionInput, type FormValues, onlyChoice } from "@theurgy/client";

export interface FieldProps {
  input: ActionInput;
  value: string;
  onChange: (value: string) => void;
}

/** A move as its form would now send it. */
export interface FormState {
  action: string;
  values: FormValues;
}

/** A required number defaults to its minimum, or to zero, only if its range is narrower than this. */
const MAX_DEFAULTED_RANGE = 500;

const asText = (item: unknown) => (typeof item === "string" ? item : JSON.stringify(item ?? ""));

export function itemsOf(list = ""): string[] {
  return (JSON.parse(list || "[]") as unknown[]).map(asText);
}

export function membersOf(group = ""): FormValues {
  const members = Object.entries(JSON.parse(group || "{}") as object);
  return Object.fromEntries(members.map(([name, member]) => [name, asText(member)]));
}

export const rowsOf = (list?: string) => itemsOf(list).map((row) => membersOf(row));

/** What a field shows: what was entered, as long as the table still offers it, or its default. */
export function shownValue(input: ActionInput, entered?: string): string {
  const { kind, many, choices, initial, required, min = 0, max = Infinity } = input;
  // A group's fields have their own defaults, so it holds only those that were entered.
  if (kind === "group" && !many) return entered ?? "";
  const offered = choices?.map(({ value }) => value);
  if (offered && many) {
    const chosen = itemsOf(entered ?? initial);
    return JSON.stringify(offered.filter((value) => chosen.includes(value)));
  }
  if (offered) {
    const stands = entered !== undefined && (entered ? offered.includes(entered) : !required);
    return stands ? entered : (settledChoice(input)?.value ?? initial ?? "");
  }
  const guess = kind === "integer" && required && !many && max - min < MAX_DEFAULTED_RANGE;
  return entered ?? initial ?? (guess ? String(Math.max(min, 0)) : "");
}

/** The choice of an input that is not asked, because it has no other. */
export function settledChoice(input: ActionInput) {
  return input.fixed ? input.choices?.[0] : onlyChoice(input);
}

/** An edit leaves out what was not changed, so that it cannot undo someone else's change. */
export function valuesToSend(inputs: ActionInput[], entered: FormValues, isEdit = false) {
  const sent: FormValues = {};
  for (const input of inputs) {
    const { name, required, pinned, fixed, blank, initial } = input;
    const value = tidied(input, shownValue(input, entered[name]), isEdit);
    const isUnchanged = value === tidied(input, shownValue(input), isEdit);
    const isEmpty = value === "" || value === "[]";
    const isImplied = isEdit ? isUnchanged && !blank : isEmpty && initial === undefined;
    if (required || pinned || fixed || !isImplied) sent[name] = value;
  }
  return sent;
}

/** With the defaults that its rows show, and without the blank lines that typing leaves. */
function tidied(input: ActionInput, value: string, isEdit: boolean): string {
  const { kind, many, required, choices, fields = [] } = input;
  if (kind === "group" && !many) {
    const members = membersOf(value);
    const isSent = required || isEdit || isUsed(members);
    return isSent ? JSON.stringify(valuesToSend(fields, members, isEdit)) : "";
  }
  if (!many || choices) return value;
  if (kind === "group") {
    const rank = rankedBy(input)?.[1];
    const rows = rowsOf(value).filter((row) => !rank?.min || row[rank.name]);
    const filled = rows.map((row) => (rank ? { ...row, [rank.name]: row[rank.name] || "0" } : row));
    return JSON.stringify(filled.map((row) => valuesToSend(fields, row)));
  }
  const items = itemsOf(value).flatMap((it) => (kind === "integer" ? it.split(/[\s,;]+/) : it));
  return JSON.stringify(items.map((item) => item.trim()).filter(Boolean));
}

export function isUsed(group: FormValues): boolean {
  return Object.values(group).some((member) => !["", "false", "[]"].includes(member));
}

/** The two fields of a list that gives a number to each of some choices. */
export function rankedBy({ fields = [], many }: ActionInput) {
  const [what, rank, ...rest] = fields;
  const isRanked = many && what?.choices && rank?.kind === "integer" && !rest.length;
  return isRanked ? ([what, rank] as const) : undefined;
}

/** True of anything but a number that the input does not allow. */
export function isInRange(input: ActionInput, value: string | undefined): boolean {
  const { kind, many, min = 0, max = Infinity, step = 1 } = input;
  if (kind !== "integer" || many || !value) return true;
  const number = Number(value);
  return number >= min && number <= max && (number - min) % step === 0;
}

/** Drops the numbers that do not fit another offer's ranges, such as a spend at a new price. */
export function dropOutOfRange(inputs: ActionInput[], entered: FormValues): FormValues {
  const fits = ([name, value]: [string, string]) =>
    inputs.every((input) => input.name !== name || isInRange(input, value));
  return Object.fromEntries(Object.entries(entered).filter(fits));
}
