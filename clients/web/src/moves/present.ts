/** Fields that show a present value, and so must not be left blank by mistake. */

import type { ActionInput, Table } from "@theurgy/client";

import { isEdit } from "./labels";
import type { Values } from "./values";

export type FormInput = ActionInput & {
  /** What it means to choose nothing. */
  none?: string;
};

/** By action: a field that clears its subject's value when it is left out. */
const CLEARED_IF_ABSENT: Record<string, [field: string, none: string] | undefined> = {
  reassign: ["seat_id", "The GM"],
  "move-hero": ["place_id", "Off the map"],
};

/** The present value of such a field, for the Hero or God that the form is about. */
export function presentValues(table: Table, action: string, body: Record<string, unknown>): Values {
  const [field] = CLEARED_IF_ABSENT[action] ?? [];
  if (!field || !("gods" in table)) return {};
  const subject = body.god_id
    ? table.gods.find(({ id }) => id === body.god_id)
    : [...table.heroes, ...table.npcs].find(({ id }) => id === body.hero_id);
  return { [field]: (subject as Values | undefined)?.[field] };
}

/** An edit cannot take a name, a number or a choice away, so its form requires what is there. */
export function withPresent(action: string, input: ActionInput, preset?: Values): FormInput {
  const [field, none] = CLEARED_IF_ABSENT[action] ?? [];
  if (input.name === field) return { ...input, none };
  if (!isEdit(action) || input.many) return input;
  const isKept = /^(integer|line|choice)$/.test(input.kind);
  return {
    ...input,
    required: input.required || (isKept && !!(preset?.[input.name] ?? input.initial)),
    fields: input.fields?.map((each) => withPresent(action, each)),
  };
}
