/** A seat's `legal_actions`, as commands to type. */

import type { ActionInput, LegalAction, Schemas, Table } from "@theurgy/client";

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
    ...awaited.filter((offer) => offer.awaited).map((offer) => command(offer, false)),
    "To see the sheets and the pools, type /theurgy table",
    `You can: ${actions.join(", ")}. For the fields of one, type /theurgy help and its name.`,
  ];
}

/** An entry's whole form, in the service's words. */
export function usage(offer: LegalAction): string[] {
  const inputs = offer.inputs.filter(({ pinned }) => !pinned);
  return [
    command(offer, true),
    ...(offer.help ? [offer.help] : []),
    ...inputs.flatMap((input) => described(input, offer.edit ? "Now" : "Suggested")),
  ];
}

function command({ label, action, inputs, terms = [] }: LegalAction, withOptional: boolean) {
  const open = inputs.filter(({ pinned }) => !pinned);
  const needed = open.filter(({ required }) => required).map(hint);
  const optional = open.filter(({ required }) => withOptional && !required).map(hint);
  const line = [`${label}: /theurgy ${action}`, ...needed, ...optional.map((each) => `(${each})`)];
  return [line.join(" "), terms.map(({ text }) => text).join(" ")].filter(Boolean).join(" — ");
}

function described(input: ActionInput, initialIs: string): string[] {
  const { name, label, help, blank, initial, fields = [] } = input;
  const notes = [help, blank && `Left out: ${blank}.`, initial && `${initialIs}: ${initial}`];
  return [
    [`${name}: ${label}.`, ...notes].filter(Boolean).join(" "),
    ...fields.flatMap((field) => described(field, initialIs).map((line) => `${name}.${line}`)),
  ];
}

function hint({ name, kind, choices, fields, min, max }: ActionInput): string {
  if (fields) return fields.map((field) => `${name}.${hint(field)}`).join(" ");
  if (choices) {
    const named = choices.map(
      ({ label, help }) => (/\s/.test(label) ? `"${label}"` : label) + (help ? ` (${help})` : ""),
    );
    return `${name}=${named.join(" | ")}`;
  }
  if (kind === "integer") return `${name}=${min ?? ""}..${max ?? ""}`;
  return `${name}=${kind === "boolean" ? "yes | no" : '"…"'}`;
}
