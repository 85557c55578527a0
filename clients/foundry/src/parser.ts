/** What a player typed in chat, as a command and then as a form's values. It never guesses. */

import { type ActionInput, type FormValues, matchKey, plainText } from "@theurgy/client";

export interface Command {
  verb: string;
  /** What follows the verb. */
  rest: string;
}

/** A name that was typed alone, or the value of a `name=value`. */
export interface Word {
  text: string;
  isQuoted: boolean;
}

export interface Pair extends Word {
  name: string;
}

type Group = Record<string, unknown>;

/** The actions whose text may be typed bare, after any `name=value`. */
const ENDS_IN_WORDS = ["say", "correct-speech", "narrate", "roll-dice"];
const DICE = /^(\d*)d(\d+)(?!\S)/i;
const MORE_OF_A_FORMULA =
  /^(?:[+*<>!]|(?:[-/x×]|plus|minus|and)\s*d?\d|\d*\s*d[\d%f](?![a-z]{3})|[kd][hl]\d*\b)/i;

const QUOTED = String.raw`"((?:\\"|[^"])*)"|“([^”]*)”|'([^']*)'(?!\S)`;
const PAIR = new RegExp(String.raw`\s*([\w.-]+)=(?:${QUOTED}|(?!["“])(\S*))`, "gy");
const WORD = new RegExp(String.raw`\s*(?:${QUOTED}|([^\s=]+)(?!\S))`, "gy");

export function parseCommand(message: string): Command | undefined {
  const [whole, verb = "", rest = ""] =
    /^\/theurgy(?:\s+(\S+)\s*(.*))?$/is.exec(toPlainText(message).trim()) ?? [];
  return whole ? { verb: verb.toLowerCase(), rest } : undefined;
}

/** v13 sends what was typed, and v14 sends its editor's HTML. */
function toPlainText(message: string): string {
  if (!/^\s*<p[\s>]/.test(message)) return message;
  const lines = message.replace(/<br\b[^>]*>|<\/p>/g, "$&\n");
  const { body } = new DOMParser().parseFromString(lines, "text/html");
  return body.textContent.replaceAll("\u00a0", " ");
}

function wordOf(forms: (string | undefined)[]): Word {
  const text = forms.find((form) => form !== undefined) ?? "";
  return { text: text.replaceAll('\\"', '"'), isQuoted: forms.at(-1) === undefined };
}

function leadingPairs(typed: string): { pairs: Pair[]; rest: string } {
  const found = [...typed.matchAll(PAIR)];
  const pairs = found.map(([, name = "", ...forms]) => ({ name, ...wordOf(forms) }));
  return { pairs, rest: typed.slice(found.map(([whole]) => whole).join("").length).trim() };
}

export interface Typed {
  /** The names before the first `name=value`. */
  names: Word[];
  pairs: Pair[];
  /** The bare text that ends a speech, a narration or a free roll. */
  words?: string;
}

export function parseTyped(typed: string, action = ""): Typed {
  if (ENDS_IN_WORDS.includes(action)) return parseWithWords(typed, action === "roll-dice");
  const found = [...typed.matchAll(WORD)];
  const { pairs, rest } = leadingPairs(typed.slice(found.map(([whole]) => whole).join("").length));
  if (rest) throw new Error(`Write name=value, or name="several words", and not: ${rest}`);
  return { names: found.map(([, ...forms]) => wordOf(forms)), pairs };
}

function parseWithWords(typed: string, isRoll: boolean): Typed {
  let { pairs, rest } = leadingPairs(typed);
  const [dice, count, sides] = (isRoll && DICE.exec(rest)) || [];
  if (dice) {
    const later = leadingPairs(rest.slice(dice.length));
    const given = leadingPairs(`count="${count || 1}" sides="${sides ?? ""}"`);
    [pairs, rest] = [[...pairs, ...given.pairs, ...later.pairs], later.rest];
  }
  if (isRoll && rest && (MORE_OF_A_FORMULA.test(plainText(rest)) || !typedFor("sides", pairs))) {
    throw new Error(
      `roll-dice takes one kind of dice, such as 2d6, and no sums: ${rest}. A caption can go in text="…".`,
    );
  }
  // Taken as words, a late `to_seat_ids=` or `secret=` would tell a secret to all.
  if (/\w\s*=/.test(rest)) {
    throw new Error(`Put each name=value before the words, or write text="…" round them.`);
  }
  return { names: [], pairs, words: rest };
}

/** What was typed for one field, before its input is known. */
export function typedFor(field: string, pairs: Pair[]): string | undefined {
  return pairs.find(({ name }) => name === field)?.text;
}

/** The thing with this id, or with this name in any case. */
export function named<T extends { id: string | null; name: string }>(
  things: T[],
  text = "",
): T | undefined {
  const byId = things.find(({ id }) => id === text);
  const byName = things.filter(({ name }) => matchKey(name) === matchKey(text));
  if (byId && byName.some(({ id }) => id === text)) return byId;
  const found = [...(byId ? [byId] : []), ...byName];
  const meanings = new Map(found.map(({ id, name }) => [id, `"${name}" (id ${id ?? ""})`]));
  if (meanings.size > 1)
    throw new Error(`${text} could be ${[...meanings.values()].join(" or ")}.`);
  return found[0];
}

function choicesOf(inputs: ActionInput[]): { id: string; name: string }[] {
  return inputs.flatMap(({ choices = [] }) =>
    choices.map(({ value, label }) => ({ id: value, name: label })),
  );
}

/** The values stay strings, which the service types. Only a choice's name becomes its value. */
export function valuesOf({ pairs, words }: Typed, inputs: ActionInput[]): FormValues {
  const last = pairs.at(-1);
  if (words && last && !last.isQuoted) requireClearEnd(last, words, inputs);
  const all = [...pairs, ...(words ? [{ name: "text", text: words, isQuoted: true }] : [])];
  const values: Group = {};
  for (const pair of all) setField(values, pair.name.split("."), pair, inputs);
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [
      name,
      typeof value === "string" ? value : JSON.stringify(value),
    ]),
  );
}

/** A value with no quotes ends at a space, which is wrong if the next word could be part of it. */
function requireClearEnd({ name, text }: Pair, words: string, inputs: ActionInput[]): void {
  if (!text || text.endsWith(",") || words.startsWith(",")) {
    throw new Error(`Leave no space in ${name}=…, or put its value in quotes.`);
  }
  const start = (phrase: string) => matchKey(phrase).match(/[\p{L}\p{N}\p{S}]+/gu) ?? [];
  const typed = text.split(",").at(-1) ?? "";
  const longer = [...start(typed), ...start(words).slice(0, 1)];
  const other = choicesOf(inputs.filter((input) => input.name === name)).find(
    (choice) =>
      longer.length > start(typed).length &&
      longer.every((word, nth) => start(choice.name)[nth] === word),
  );
  if (other) {
    throw new Error(
      `The name could end at ${typed}, or be ${other.name}. Put it in quotes: ${name}="${other.name}".`,
    );
  }
}

function setField(
  group: Group,
  [name = "", ...below]: string[],
  pair: Pair,
  inputs: ActionInput[],
) {
  if (name in Object.prototype) throw new Error(`There is no field called ${name}.`);
  const alike = inputs.filter((each) => each.name === name);
  const { many, kind } = alike[0] ?? {};
  const isTwice = name in group && !many && (!below.length || typeof group[name] === "string");
  if (isTwice) throw new Error(`${pair.name} is given twice, and takes one value.`);
  const list = (many ? (group[name] ??= []) : []) as unknown[];
  if (below.length) {
    // In a list of groups, a field that the last one already has starts the next.
    const last = (many ? list.at(-1) : group[name]) as Group | undefined;
    const isOpen = typeof last === "object" && !(many && (below[0] ?? "") in last);
    const inner = isOpen ? last : {};
    if (!many) group[name] = inner;
    else if (!isOpen) list.push(inner);
    const fields = alike.flatMap((each) => each.fields ?? []);
    setField(inner, below, pair, fields);
  } else if (many) {
    const items = kind === "line" || kind === "text" ? [pair.text] : itemsOf(pair, alike);
    list.push(...items.filter(Boolean).map((item) => chosen(item, alike)));
  } else {
    group[name] = chosen(pair.text, alike);
  }
}

/** Commas part the items, unless they are within one choice's name, in quotes. */
function itemsOf({ text, isQuoted }: Pair, inputs: ActionInput[]): string[] {
  if (!text.includes(",") || !named(choicesOf(inputs), text)) return text.split(/\s*,\s*/);
  if (isQuoted) return [text];
  throw new Error(`${text} could be one name or several. Put one in quotes, or repeat the field.`);
}

/** The choice with this name or value. A value in another case is no way to pick a namesake. */
export function choiceCalled(inputs: ActionInput[], text: string): string | undefined {
  const choices = choicesOf(inputs);
  const byValue = choices.find(({ id }) => matchKey(id) === matchKey(text));
  const isAlone = startingWith(text, inputs).every(({ id }) => id === byValue?.id);
  return (named(choices, text) ?? (isAlone ? byValue : undefined))?.id;
}

const startingWith = (text: string, inputs: ActionInput[]) =>
  choicesOf(inputs).filter(({ name }) => matchKey(name).startsWith(`${matchKey(text)} `));

function chosen(text: string, inputs: ActionInput[]): string {
  const value = choiceCalled(inputs, text);
  const longer = new Set(startingWith(text, inputs).map(({ name }) => `"${name}"`));
  if (value ?? (!longer.size || inputs[0]?.kind !== "choice")) return value ?? text;
  throw new Error(`${text} is only the start of a name. Write ${[...longer].join(" or ")}.`);
}
