/** What a player typed in chat, as a command and then as an action's body. */

import { type ActionInput, matchKey } from "@theurgy/client";

export interface Command {
  verb: string;
  /** What follows the verb. */
  rest: string;
}

type Body = Record<string, unknown>;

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

/**
 * `name=value` pairs, with each value in the type of its input. What does not fit is sent as
 * typed, for the service to explain.
 */
export function parseBody(typed: string, inputs: ActionInput[]): Body {
  const body: Body = {};
  const pairs = [...typed.matchAll(PAIR)];
  const left = typed.slice(pairs.map(([whole]) => whole).join("").length).trim();
  if (left) throw new Error(`Write name=value, or name="several words", and not: ${left}`);
  for (const [, name = "", ...forms] of pairs) {
    const value = (forms as (string | undefined)[]).find((form) => form !== undefined) ?? "";
    setField(body, name.split("."), value.replaceAll('\\"', '"'), inputs);
  }
  return body;
}

/** Talk, narration and free rolls may end in bare words, and a roll may start with `2d6`. */
export function expandShorthand(action: string, typed: string): string {
  if (!["say", "correct-speech", "narrate", "roll-dice"].includes(action)) return typed;
  const full =
    action === "roll-dice"
      ? typed.replace(
          /^(\d*)d(\d+)(?!\S)/i,
          (_, count: string, sides: string) => `count=${count || 1} sides=${sides}`,
        )
      : typed;
  const pairs = [...full.matchAll(PAIR)].map(([whole]) => whole).join("");
  const words = full.slice(pairs.length).trim();
  if (!words || typedFor("text", pairs) !== undefined) return full;
  // Taken as words, a late `to_seat_ids=` or `secret=` would tell a secret to all.
  if (/\w\s*=/.test(words)) {
    throw new Error(`Put each name=value before the words, or write text="…" round them.`);
  }
  return `${pairs} text="${words.replaceAll('"', '\\"')}"`;
}

/** The names before the first `name=value`: as one name, and as words, which quotes can join. */
export function splitNames(typed: string): { bare: string; words: string[]; pairs: string } {
  const found = [...typed.matchAll(WORD)];
  const words = found.map(([, ...forms]) => (forms as (string | undefined)[]).find(Boolean) ?? "");
  const pairs = typed.slice(found.map(([whole]) => whole).join("").length);
  return { bare: words.join(" "), words, pairs };
}

/** The thing with this id, or else with this name in any case. */
export function named<T extends { id: string | null; name: string }>(
  things: T[],
  text = "",
): T | undefined {
  const byId = things.find(({ id }) => id === text);
  const matches = things.filter(({ name }) => matchKey(name) === matchKey(text));
  const ids = [...new Set(matches.map(({ id }) => id))];
  if (!byId && ids.length > 1) throw new Error(`${text} could be ${ids.join(" or ")}. Use its id.`);
  return byId ?? matches[0];
}

/** What was typed for one field, before its input is known. */
export function typedFor(field: string, typed: string): string | undefined {
  const [, , ...forms] = [...typed.matchAll(PAIR)].findLast(([, name]) => name === field) ?? [];
  return (forms as (string | undefined)[]).find((form) => form !== undefined);
}

function setField(
  body: Body,
  [name = "", ...below]: string[],
  text: string,
  inputs: ActionInput[],
) {
  if (name in Object.prototype) throw new Error(`There is no field called ${name}.`);
  const alike = inputs.filter((each) => each.name === name);
  const { many, kind } = alike[0] ?? {};
  const list = (many ? (body[name] ??= []) : []) as unknown[];
  if (below.length) {
    // In a list of groups, a field that the last one already has starts the next.
    const last = (many ? list.at(-1) : body[name]) as Body | undefined;
    const isOpen = typeof last === "object" && !(many && (below[0] ?? "") in last);
    const group = isOpen ? last : {};
    if (!many) body[name] = group;
    else if (!isOpen) list.push(group);
    const fields = alike.flatMap((each) => each.fields ?? []);
    setField(group, below, text, fields);
  } else if (many) {
    const items = kind === "line" || kind === "text" ? [text] : text.split(/\s*,\s*/);
    list.push(...items.filter(Boolean).map((item) => parseValue(item, alike)));
  } else {
    body[name] = parseValue(text, alike);
  }
}

function parseValue(text: string, inputs: ActionInput[]): unknown {
  const kind = inputs[0]?.kind;
  if ((kind ?? "integer") === "integer" && /^[+-]?\d+$/.test(text)) return Number(text);
  if ((kind ?? "boolean") === "boolean" && /^(true|yes|false|no)$/i.test(text)) {
    return /^[ty]/i.test(text);
  }
  const choices = inputs.flatMap((input) => input.choices ?? []);
  return (
    named(
      choices.map(({ value, label }) => ({ id: value, name: label })),
      text,
    )?.id ?? text
  );
}
