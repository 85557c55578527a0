import type { Schemas } from "@theurgy/client";

import { humanize, nameIn } from "../format";
import { useTable } from "../table/context";
import { subjectsIn } from "../table/subjects";

type Change = Schemas["FieldChange"];
type Named = { id: string; name: string }[];

/** Players wrote these, so they are shown as they are even if they look like JSON. */
const TEXTS =
  /^(name|(gm_)?notes?|laws|flaw|sphere|doom|effect|concept|description|theme|dilemma|resolution)$/;
const LABELS: Record<string, string> = { gm_notes: "GM's notes", seat_id: "Player" };
const GONE = "one no longer here";
const MOST_UNFOLDED_CHARS = 240;

/** What an edit changed, old and new. */
export function Changes({ changed }: { changed: Change[] }) {
  const { table } = useTable();
  const named = [...table.seats, ...subjectsIn(table)];
  const rows = changed.map(({ field, old, new: now }) => ({
    label: LABELS[field] ?? humanize(field.replace(/_id$/, "")),
    old: readable(field, old, named),
    now: readable(field, now, named),
  }));
  const list = (
    <ul class="changes">
      {rows.map(({ label, old, now }, nth) => (
        <li key={nth}>
          <b>{label}</b> <del dir="auto">{old}</del> → <ins dir="auto">{now}</ins>
        </li>
      ))}
    </ul>
  );
  if (rows.map(({ old, now }) => old + now).join("").length <= MOST_UNFOLDED_CHARS) return list;
  return (
    <details>
      <summary>What changed</summary>
      {list}
    </details>
  );
}

function readable(field: string, text: string | undefined, named: Named): string {
  if (!text) return "none";
  if (TEXTS.test(field)) return text;
  if (field.endsWith("_id")) return nameIn(named, text, GONE);
  try {
    return inWords(JSON.parse(text), named) || "none";
  } catch {
    return humanize(text);
  }
}

function inWords(value: unknown, named: Named, key = ""): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "string") return key.endsWith("_id") ? nameIn(named, value, GONE) : value;
  if (Array.isArray(value)) return value.map((each) => inWords(each, named)).join("; ");
  if (typeof value !== "object" || !value) return JSON.stringify(value);
  return Object.entries(value)
    .filter(([name, each]) => name !== "id" && name !== "part_id" && each !== false)
    .map(([name, each]) => [name.replace(/_id$/, ""), inWords(each, named, name)] as const)
    .filter(([, words]) => words)
    .map(([name, words]) =>
      /^(name|god|rank|value|reason)$/.test(name) ? words : `${name.replaceAll("_", " ")} ${words}`,
    )
    .join(", ");
}
