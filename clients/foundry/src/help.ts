/** A seat's `legal_actions`, as commands to type. */

import {
  type ActionInput,
  type LegalAction,
  type Schemas,
  type Table,
  termsOf,
} from "@theurgy/client";

/** The rolls to make with real dice, and the command to send their faces with. */
export function rollsToMake(wanted: Schemas["FacesWanted"][]): string {
  const rolls = wanted.map(({ label, count, sides }) => `${label}: ${count}d${sides}`);
  const blanks = wanted.flatMap(({ count }) => Array<string>(count).fill("?"));
  const how = `Send the command again with faces=${blanks.join(",")} in that order.`;
  return [...rolls, how].join("\n");
}

/** `awaited` is the full entries of the actions that the table is waiting for. */
export function overview(table: Table, awaited: LegalAction[]): string[] {
  const waits = table.waiting_on.map(({ seat_id, reason }) => {
    const name = table.seats.find(({ id }) => id === seat_id)?.name ?? seat_id;
    return `Waiting for ${name} ${reason}.`;
  });
  const actions = table.legal_actions.map(({ action }) => action);
  return [
    `${table.name}: you are ${table.you.name}.`,
    ...(table.join_code ? [`Players sit down with /theurgy join ${table.join_code}`] : []),
    ...waits,
    ...awaited.filter((offer) => offer.awaited).map((offer) => usage(offer, false)),
    "To see the sheets and the pools, type /theurgy table",
    `You can: ${actions.join(", ")}. For the fields of one, type /theurgy help and its name.`,
  ];
}

export function usage(offer: LegalAction, withOptional: boolean): string {
  const { label, action, inputs } = offer;
  const needed = inputs.filter(({ required, pinned }) => required && !pinned).map(hint);
  const optional = inputs.filter(({ required }) => withOptional && !required).map(hint);
  const fields = [...needed, ...optional.map((each) => `(${each})`)];
  const command = [`${label}: /theurgy ${action}`, ...fields].join(" ");
  return [command, termsOf(offer).join(" ")].filter(Boolean).join(" — ");
}

function hint({ name, kind, choices, fields, min, max }: ActionInput): string {
  if (fields) return fields.map((field) => `${name}.${hint(field)}`).join(" ");
  if (choices) {
    const named = choices.map(({ value, label }) =>
      value.toLowerCase() === label.toLowerCase() ? value : `${value} for ${label}`,
    );
    return `${name}=${named.join(" | ")}`;
  }
  if (kind === "integer") return `${name}=${min ?? ""}..${max ?? ""}`;
  return `${name}=${kind === "boolean" ? "yes | no" : '"…"'}`;
}
