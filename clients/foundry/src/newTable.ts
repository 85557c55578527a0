/** A create takes typed values, since no table exists yet to take a form's strings. */

import { parseTyped, valuesOf } from "./parser";

const TEXTS = ["name", "host_name", "seed", "starter", "table_id", "token"];

export function newTableBody(line: string): object {
  const typed = parseTyped(line);
  const [stray] = typed.names;
  if (stray) throw new Error(`Write name=value, or name="several words", and not: ${stray.text}`);
  const groups = typed.pairs.flatMap(({ name }) => /^[^.]+(?=\.)/.exec(name) ?? []);
  const entries = Object.entries(valuesOf(typed, [])).map(([name, text]) => [
    name,
    groups.includes(name) ? (JSON.parse(text, withType) as unknown) : withType(name, text),
  ]);
  return Object.fromEntries(entries) as object;
}

function withType(name: string, value: unknown): unknown {
  if (typeof value !== "string" || TEXTS.includes(name)) return value;
  if (name === "faces") return value.split(",").map((face) => withType("face", face.trim()));
  if (/^(true|yes|false|no)$/i.test(value)) return /^[ty]/i.test(value);
  return /^[+-]?\d+$/.test(value) ? Number(value) : value;
}
