/** Finds, among `legal_actions`, the ways to take one action on one thing. */

import { type LegalAction, onlyChoice } from "@theurgy/client";

import type { Values } from "./values";

export { inputsToAsk, onlyChoice } from "@theurgy/client";

/** Inputs fixed by where a button is: on Isa's sheet, `hero_id` is Isa's. */
export type Subjects = Record<string, string | boolean>;

export interface Move {
  action: string;
  subjects: Subjects;
  /** What the form starts with, for moves that edit something. */
  preset?: Values;
  /** Whether it is about the table itself, for an action that can also name a thing on it. */
  isOnTable?: boolean;
  /** What was open when its button was pressed. */
  seen?: LegalAction["pins"];
}

export function offersFor(
  legal: LegalAction[],
  { action, subjects, isOnTable }: Move,
): LegalAction[] {
  const allows = (offer: LegalAction, name: string, value: string | boolean) =>
    offer.inputs.some(
      (input) =>
        input.name === name && (input.choices?.some((each) => each.value === value) ?? true),
    );
  return legal.filter(
    (offer) =>
      offer.action === action &&
      !(isOnTable && offer.inputs.some(({ name, required }) => required && name.endsWith("_id"))) &&
      Object.entries(subjects).every(([name, value]) => allows(offer, name, value)),
  );
}

/**
 * The offers of a move, among entries fetched for its subject. The brief view does not say which
 * input names a subject, so a subject that fits no offer moves to the input that does: on a rival's
 * sheet, a contest's `hero_id` becomes its `opponent_id`.
 */
export function resolve(
  legal: LegalAction[],
  move: Move,
): { offers: LegalAction[]; subjects: Subjects } {
  const offers = offersFor(legal, move);
  const [id, ...more] = Object.values(move.subjects);
  const input = legal
    .flatMap(({ inputs }) => inputs)
    .find((each) => id && onlyChoice(each)?.value === id);
  if (offers.length || more.length || !input || !id) return { offers, subjects: move.subjects };
  const subjects = { [input.name]: id };
  return { offers: offersFor(legal, { ...move, subjects }), subjects };
}

/** The move that an offer is a way of making: its action, and the things that it is about. */
export function moveOf(offer: LegalAction): Move {
  const subjects = offer.inputs.flatMap((input) => {
    const isSubject = input.name.endsWith("_id") && input.name !== "devotion_god_id";
    const choice = isSubject && !input.pinned && onlyChoice(input);
    return choice ? [[input.name, choice.value] as const] : [];
  });
  return { action: offer.action, subjects: Object.fromEntries(subjects) };
}

export function keyOf({ action, subjects, isOnTable }: Move): string {
  return [action, ...(isOnTable ? ["table"] : []), ...Object.entries(subjects).sort().flat()].join(
    " ",
  );
}

/** A short label for each offer of one move, made of what distinguishes it. */
export function offerLabels(offers: LegalAction[]): string[] {
  const clauses = offers.map((offer) => offer.label.split(", "));
  const names = offers.map((offer, nth) => {
    const base = offer.inputs.find((input) => input.name === "base")?.choices?.[0];
    const own = clauses[nth]?.filter((each) => !clauses.every((other) => other.includes(each)));
    return base?.label ?? (own?.join(", ") || offer.label);
  });
  return offers.map((offer, nth) => {
    const name = names[nth] ?? offer.label;
    const whom = offer.inputs.find((input) =>
      ["hero_id", "curse_id", "contest_id", "call_id"].includes(input.name),
    )?.choices;
    const isShared = names.indexOf(name) !== names.lastIndexOf(name);
    const way = isShared && whom ? `${name}: ${whom.map((each) => each.label).join(", ")}` : name;
    return way.charAt(0).toUpperCase() + way.slice(1);
  });
}
