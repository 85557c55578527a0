/** A table's views, offers and events as they are shown. Nothing here is ever sent back. */

import {
  type ActionInput,
  headline,
  type LegalAction,
  type Table,
  type TableEvent,
} from "@theurgy/client";

import type { Move } from "../moves/offers";
import type { LoadOffers } from "../moves/useOffers";
import { inPlayersWords } from "./refusals";

interface Named {
  id: string;
  name: string;
}

/** Within each group, names must differ. A player may share one with their own character. */
const GROUPS = [["seats"], ["characters"], ["gods", "heroes", "npcs"], ["places"]];

const asRead = (name: string) =>
  name
    .normalize("NFKC")
    .replace(/\p{DI}/gu, "")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();

/** "Jun" and "jun" become "Jun (1)" and "jun (2)". */
function numbered(names: string[]): string[] {
  const read = names.map(asRead);
  const counts = new Map<string, number>();
  for (const each of read) counts.set(each, (counts.get(each) ?? 0) + 1);
  return names.map((name, nth) => {
    const key = read[nth] ?? "";
    if (counts.get(key) === 1) return name;
    let number = 1;
    while (counts.has(`${key} (${number})`)) number++;
    counts.set(`${key} (${number})`, 1);
    return `${name} (${number})`;
  });
}

/** To a player, a token is the link that opens a seat. */
function withoutTokens(text: string, action = ""): string {
  if (!action.endsWith("-token")) return text;
  return text.replace(/\btoken(?!.*\btoken)/, text.includes("seat") ? "link" : "seat link");
}

export class TableWording {
  readonly table: Table;
  private readonly everyone: Named[] = [];
  /** Those who share a name. */
  private readonly namesakes: { id: string; stored: string; shown: string }[] = [];

  constructor(view: Table) {
    const lists = view as unknown as Record<string, Named[] | undefined>;
    const shownLists: Record<string, Named[]> = {};
    for (const keys of GROUPS) {
      const group = keys.flatMap((key) => lists[key] ?? []);
      const names = numbered(group.map(({ name }) => name));
      const shown = new Map(group.map((each, nth) => [each, names[nth] ?? each.name]));
      for (const [{ id, name: stored }, name] of shown) {
        if (name !== stored) this.namesakes.push({ id, stored, shown: name });
      }
      for (const key of keys) {
        const list = lists[key];
        if (list) shownLists[key] = list.map((it) => ({ ...it, name: shown.get(it) ?? it.name }));
      }
      this.everyone.push(...group);
    }
    this.table = {
      ...view,
      ...(this.namesakes.length > 0 && shownLists),
      you: { ...view.you, name: this.toldApart(view.you.name, view.you.id) },
      waiting_on: view.waiting_on.map((each) => ({
        ...each,
        reason: this.toldApart(each.reason, each.subject_id),
      })),
      blocked_actions: view.blocked_actions?.map((each) => ({
        ...each,
        reason: this.toldApart(inPlayersWords(each.reason, each.rule), each.ids),
      })),
      legal_actions: view.legal_actions.map((offer) => this.offer(offer)),
    };
  }

  event(event: TableEvent): TableEvent {
    const { seat_id: actorId, type } = event;
    // An event lists ids in the order in which its summary names them, but for this one.
    const first = type === "curse_laid" && "god_id" in event ? event.god_id : undefined;
    const line = this.toldApart(headline(event), [actorId, first, event], actorId);
    const summary = withoutTokens(line, event.action);
    return summary === headline(event) ? event : { ...event, summary };
  }

  loader(load: LoadOffers): LoadOffers {
    return async (...asked) => {
      const list = await load(...asked);
      return { ...list, legal_actions: list.legal_actions.map((offer) => this.offer(offer)) };
    };
  }

  /** For a form that opens on a card's name. */
  withStoredName(move: Move): Move {
    const named = this.namesakes.find(({ shown }) => shown === move.preset?.name);
    return named ? { ...move, preset: { ...move.preset, name: named.stored } } : move;
  }

  private offer(offer: LegalAction): LegalAction {
    const settled = offer.inputs.filter(({ choices }) => choices?.length === 1);
    return {
      ...offer,
      label: withoutTokens(this.toldApart(offer.label, settled), offer.action),
      inputs: offer.inputs.map((input) => this.input(input)),
    };
  }

  private input(input: ActionInput): ActionInput {
    const { choices, fields } = input;
    const labels = numbered(choices?.map(({ label, value }) => this.toldApart(label, value)) ?? []);
    return {
      ...input,
      choices: choices?.map((choice, nth) => ({ ...choice, label: labels[nth] ?? choice.label })),
      fields: fields?.map((field) => this.input(field)),
    };
  }

  /**
   * Numbers each shared name in `text`, going by the ids that `about` holds. Where it holds several
   * who have one name, the text must name them in that order, once each.
   */
  toldApart(text: string, about: unknown, actorId?: string): string {
    let json: string | undefined;
    const placeOf = (id: string) => (json ??= JSON.stringify([about])).indexOf(`"${id}"`);
    const isHeld = ({ id }: { id: string }) => placeOf(id) >= 0;
    for (const stored of new Set(this.namesakes.map((each) => each.stored))) {
      if (!text.includes(stored)) continue;
      // "Jun" may also be the start of "Jun Li", or the name of Jun's own character.
      const named = this.namesakes.filter((each) => each.stored === stored && isHeld(each));
      const isOther = ({ id, name }: Named) =>
        name.includes(stored) && named.every((each) => each.id !== id);
      if (!named.length || this.everyone.some((each) => isOther(each) && isHeld(each))) continue;
      const escaped = stored.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
      const whole = new RegExp(`(?<![\\p{L}\\p{N}])${escaped}(?![\\p{L}\\p{N}])`, "gu");
      const mentions = text.match(whole)?.length ?? 0;
      // A line need not name whoever made the move.
      const inOrder = named
        .filter(({ id }) => mentions >= named.length || id !== actorId)
        .sort((a, b) => placeOf(a.id) - placeOf(b.id));
      if (inOrder.length > 1 && inOrder.length !== mentions) continue;
      text = text.replace(whole, () => inOrder.shift()?.shown ?? stored);
    }
    return text;
  }
}
