/** Who a message is from: a Hero, God or character with its Actor, or else a player. */

import type { Table, TableEvent } from "@theurgy/client";

import { element } from "../element";
import { messageFlags } from "./flags";

export const ACTOR_KEY = "foundry.actor";

export interface Sheet {
  kind: string;
  id: string;
  name: string;
  seat_id?: string;
  metadata?: Record<string, string>;
}

export function sheetsOf(view: Table): Sheet[] {
  const as = (kind: string, things: Omit<Sheet, "kind">[]) =>
    things.map((each) => ({ ...each, kind }));
  if ("characters" in view) return as("character", view.characters);
  return [...as("hero", [...view.heroes, ...view.npcs]), ...as("god", view.gods)];
}

/** The Actor may have been deleted, or be another world's. */
function actorWith(id: string | null | undefined) {
  // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- the types map a stored Actor to a plain object
  return game.actors.contents.find((each) => each.id === id) as Actor.Implementation | undefined;
}

/** The parts by which an event of either game names who acts in it. */
interface Naming {
  god_id?: string;
  hero_id?: string;
  character_id?: string;
  sacrifice?: { character_id: string };
  intervention?: { god_id: string };
  roller_seat_id?: string;
}

function sheetSpeaking(view: Table, event: TableEvent & Naming): Sheet | undefined {
  const sheets = sheetsOf(view);
  if (event.as_id) return sheets.find(({ id }) => id === event.as_id);
  const godId = event.god_id ?? event.intervention?.god_id;
  const id = godId ?? event.hero_id ?? event.character_id ?? event.sacrifice?.character_id;
  const sheet = sheets.find((each) => each.id === id && (each.kind === "god") === Boolean(godId));
  // A roll is its sheet's, whoever set it off, as the last to commit does in a contest.
  return event.roll || (sheet?.seat_id && sheet.seat_id === event.seat_id) ? sheet : undefined;
}

/** `seatId` is the seat whose Foundry user should be the message's author. */
export function speakerOf(view: Table, event: TableEvent & Naming) {
  const sheet = sheetSpeaking(view, event);
  const roller = sheet
    ? (sheet.seat_id ?? view.seats.find(({ role }) => role === "gm")?.id)
    : event.roller_seat_id;
  const seatId = (event.roll && roller) ?? event.seat_id;
  const alias = sheet?.name ?? view.seats.find(({ id }) => id === seatId)?.name ?? "Theurgy";
  const actor = actorWith(sheet?.metadata?.[ACTOR_KEY]);
  return { seatId, speaker: actor ? ChatMessage.getSpeaker({ actor, alias }) : { alias } };
}

/** Foundry's own chat shows no portrait. */
export function drawPortrait(message: ChatMessage.Implementation, html: HTMLElement): void {
  const src = messageFlags(message).tableId && actorWith(message.speaker.actor)?.img;
  const header = html.querySelector(".message-header");
  if (!src || header?.querySelector("img")) return;
  header?.prepend(element("img", { src, alt: "", className: "theurgy-portrait" }));
}
