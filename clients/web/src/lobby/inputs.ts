/** The lobby forms' fields. No table exists yet to supply them in `legal_actions`. */

import type { ActionInput, Game } from "@theurgy/client";

import { humanize } from "../format";

interface OptionSchema {
  type: string;
  description: string;
  default: number | boolean;
  minimum?: number;
  maximum?: number;
}

/** bundle.js fills this in from openapi.yaml. */
declare const GAME_OPTIONS: Record<Game, Record<string, OptionSchema>>;

export function line(name: string, label: string, help?: string): ActionInput {
  return { name, label, help, kind: "line", required: true, many: false };
}

/** The first of the choices is the default. */
export function choice(name: string, label: string, labels: Record<string, string>): ActionInput {
  const choices = Object.entries(labels).map(([value, words]) => ({ value, label: words }));
  return { ...line(name, label), kind: "choice", choices, initial: choices[0]?.value };
}

export function optionsOf(game: Game): ActionInput[] {
  return Object.entries(GAME_OPTIONS[game]).map(([name, schema]) => ({
    ...line(
      name,
      humanize(name),
      humanize(schema.description.replace(/^\w+-\d+: | \(\w+-\d+\)/, "")),
    ),
    kind: schema.type,
    required: false,
    min: schema.minimum,
    max: schema.maximum,
    initial: String(schema.default),
  }));
}
