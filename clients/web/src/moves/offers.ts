/** Finds, among `legal_actions`, the ways to take one action on one thing. */

import { type FormValues, inputsToAsk, type LegalAction } from "@theurgy/client";

import { settledChoice } from "./values";

/** What a button stands for. */
export interface Target {
  action: string;
  /** Inputs fixed by where the button is: on Isa's sheet, `hero_id` is Isa's. */
  subjects: FormValues;
  /** Whether it is about the table itself, for an action that can also name a thing on it. */
  isOnTable?: boolean;
  /** Whether its subject may be too old for the brief view to list, as a speech or a roll may. */
  isUnlisted?: boolean;
  /** What was open when the button was pressed, and the table's version then. */
  seen?: LegalAction["pins"];
  version?: number;
}

export const verbOf = ({ verb, label }: LegalAction) => verb ?? label;

export function offersFor(legal: LegalAction[], { action, subjects, isOnTable }: Target) {
  const allows = (offer: LegalAction, name: string, value: string) =>
    offer.inputs.some(
      (input) =>
        input.name === name && (input.choices?.some((each) => each.value === value) ?? true),
    );
  return legal.filter(
    (offer) =>
      offer.action === action &&
      !(isOnTable && offer.inputs.some(({ refers_to, required }) => required && refers_to)) &&
      Object.entries(subjects).every(([name, value]) => allows(offer, name, value)),
  );
}

/**
 * The offers of a move, among entries fetched for its subject. The brief view does not say which
 * input names a subject, so a subject that fits no offer moves to the input that does: on a rival's
 * sheet, a contest's `hero_id` becomes its `opponent_id`.
 */
export function resolve(legal: LegalAction[], target: Target) {
  const offers = offersFor(legal, target);
  const [id, ...more] = Object.values(target.subjects);
  const input = legal
    .flatMap(({ inputs }) => inputs)
    .find((each) => id && settledChoice(each)?.value === id);
  if (offers.length || more.length || !input || !id) return { offers, subjects: target.subjects };
  const subjects = { [input.name]: id };
  return { offers: offersFor(legal, { ...target, subjects }), subjects };
}

/** The move that an offer is a way of making: its action, and the things that it is about. */
export function targetOf({ action, inputs }: LegalAction): Target {
  const subjects = inputs.flatMap((input) => {
    const isSubject = input.refers_to ?? (input.fixed && input.name.endsWith("_id"));
    const choice = isSubject && !input.pinned && settledChoice(input);
    return choice ? [[input.name, choice.value] as const] : [];
  });
  return { action, subjects: Object.fromEntries(subjects) };
}

/** The name of its `Move`. Lost moves are stored under these, so they cannot change. */
export function nameOf({ action, subjects, isOnTable }: Target): string {
  const about = Object.entries(subjects).sort().flat();
  return [action, ...(isOnTable ? ["table"] : []), ...about].join(" ");
}

/** The inputs that a form asks for. An edit cannot take away a name, a number or a choice. */
export function askedInputs({ inputs, edit }: LegalAction, subjects: FormValues) {
  return inputsToAsk(inputs, subjects).map((input) => {
    const canBeEmpty = input.many || input.blank || !/^(integer|line|choice)$/.test(input.kind);
    return edit && input.initial && !canBeEmpty ? { ...input, required: true } : input;
  });
}

/** What to call each of a move's offers, so that a player can choose between them. */
export function waysOf(offers: LegalAction[]): string[] {
  const ways = offers.map(({ way, label }) => way ?? label);
  const areDistinct = new Set(ways).size === ways.length;
  return areDistinct ? ways : offers.map(({ label }) => label);
}
