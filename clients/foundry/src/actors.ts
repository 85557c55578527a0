/** Links a Hero, God or character to an Actor, in the table's `metadata`. */

import type { Seat, Table } from "@theurgy/client";

import { ACTOR_KEY, sheetsOf } from "./chat/speakers";
import { whisper } from "./chat/text";
import { named, parseTyped, typedFor } from "./parser";

const selectedActors = () => canvas.tokens?.controlled.flatMap(({ actor }) => actor ?? []) ?? [];

/** The ids of the sheets whose tokens are selected. */
export function selectedIds(view: Table): string[] {
  const actorIds = selectedActors().map(({ id }) => id);
  return sheetsOf(view)
    .filter(({ metadata }) => actorIds.some((id) => id && id === metadata?.[ACTOR_KEY]))
    .map(({ id }) => id);
}

function findActor(sheetName: string, typed: string | undefined) {
  const actors = game.actors.filter(({ visible }) => visible).map(({ id, name }) => ({ id, name }));
  const selected = actors.find(({ id }) => id === selectedActors()[0]?.id);
  const actor = typed ? named(actors, typed) : (selected ?? named(actors, sheetName));
  if (actor) return actor;
  throw new Error(
    `There is no Actor called ${typed ?? sheetName}. Select its token, or add actor="…".`,
  );
}

export async function link(seat: Seat, view: Table, typed: string, isLinked: boolean) {
  const { names, pairs } = parseTyped(typed);
  const sheet = named(sheetsOf(view), names.map(({ text }) => text).join(" "));
  if (!sheet) throw new Error("Name a Hero, God or character of this table first.");
  const actor = isLinked ? findActor(sheet.name, typedFor("actor", pairs)) : undefined;
  const metadata = { [ACTOR_KEY]: actor?.id ?? "" };
  await seat.perform("set-metadata", { id: sheet.id, kind: sheet.kind, metadata, merge: true });
  await whisper([`${sheet.name} is linked to ${actor ? `the Actor ${actor.name}` : "no Actor"}.`]);
}
