/** From an action's offers and what was typed, to its body. */

import {
  type ActionInput,
  type LegalAction,
  onlyChoice,
  ProblemError,
  type Seat,
  type Table,
  termsOf,
} from "@theurgy/client";

import { named, parseBody, splitNames, typedFor } from "./parser";

/** An action's full entries. Where they are too many, only those for the Hero or God that was typed. */
export async function offersOf(
  seat: Seat,
  view: Table,
  action: string,
  typed: string,
): Promise<LegalAction[]> {
  try {
    return (await seat.legalActions(action)).legal_actions;
  } catch (error) {
    if (!(error instanceof ProblemError && error.status === 413 && "gods" in view)) throw error;
    const { bare, words, pairs } = splitNames(typed);
    const heroes = [...view.heroes, ...view.npcs];
    const subjectId = [
      named(heroes, typedFor("hero_id", pairs)),
      named(view.gods, typedFor("god_id", pairs)),
      ...[bare, ...words].map((name) => named([...heroes, ...view.gods], name)),
    ].find(Boolean)?.id;
    if (!subjectId) throw new Error(`This table is large. Add hero_id= or god_id= to ${action}.`);
    return (await seat.legalActions(action, { subjectId })).legal_actions;
  }
}

type Body = Record<string, unknown>;

/** `selectedIds` stand in for a subject that has several choices and was not typed. */
export function bodyFor(offers: LegalAction[], typed: string, selectedIds: string[]): Body {
  const { bare, words, pairs } = splitNames(typed);
  const body = parseBody(
    pairs,
    offers.flatMap(({ inputs }) => inputs),
  );
  if (bare && !fill(body, offers, bare)) {
    for (const word of words) {
      if (!fill(body, offers, word)) {
        throw new Error(
          `${word} is not among this move's choices. Write name=value, or name="several words".`,
        );
      }
    }
  }
  // Only the first input, which is who acts: a selected token must not become the target.
  const actors = offers.map((offer) => ({ ...offer, inputs: offer.inputs.slice(0, 1) }));
  for (const id of selectedIds) fill(body, actors, id);
  const complete = () => Object.assign(body, { ...impliedInputs(fitting(offers, body)), ...body });
  complete();
  // A pool whose base was not named starts from the first that is offered, as its form does.
  const [first] = fitting(offers, body);
  const base = first?.inputs.find(({ name }) => name === "base");
  if (first && base && body.hero_id && !termsOf(first).length)
    body.base ??= onlyChoice(base)?.value;
  return complete();
}

/** If a body lacks something that is required: its offer, with the body's choices as the only ones. */
export function unfinishedOffer(offers: LegalAction[], body: Body): LegalAction | undefined {
  const open = fitting(offers, body);
  const isFinished = ({ inputs }: LegalAction) =>
    inputs.every(({ name, required, pinned }) => !required || pinned === true || name in body);
  if (!open[0] || open.some(isFinished)) return undefined;
  const inputs = open[0].inputs.map((input) => {
    const chosen = input.choices?.filter(({ value }) => value === body[input.name]);
    return chosen?.length ? { ...input, choices: chosen } : input;
  });
  return { ...open[0], inputs };
}

/** The offers that allow all that the body has. With none, all, for the service to explain. */
function fitting(offers: LegalAction[], body: Body): LegalAction[] {
  const allows = ({ name, choices, many }: ActionInput) =>
    many || !choices || choices.some(({ value }) => value === body[name]);
  const allowing = offers.filter(({ inputs }) =>
    Object.keys(body).every((name) => inputs.some((input) => input.name === name && allows(input))),
  );
  return allowing.length ? allowing : offers;
}

/** Gives a name to the first input that has no value yet, and has that name among its choices. */
function fill(body: Body, offers: LegalAction[], text: string): boolean {
  const lists = fitting(offers, body).map(({ inputs }) => inputs);
  const open = lists
    .flatMap((inputs) => [...inputs.entries()])
    .sort(([one], [other]) => one - other)
    .map(([, input]) => input)
    .filter(({ name, many, pinned }) => !(name in body) && !many && !pinned);
  for (const name of new Set(open.map((input) => input.name))) {
    const choices = open.flatMap((input) => (input.name === name && input.choices) || []);
    const choice = named(
      choices.map(({ value, label }) => ({ id: value, name: label })),
      text,
    );
    if (!choice) continue;
    body[name] = choice.id;
    return true;
  }
  return false;
}

/** The required inputs that have one possible value in every offer, and so need no typing. */
function impliedInputs(offers: LegalAction[]): Body {
  const [first = [], ...others] = offers.map(({ inputs }) =>
    inputs.map((input) => [input.name, onlyChoice(input)?.value] as const),
  );
  const isShared = ([name, value]: (typeof first)[number]) =>
    value && others.every((pairs) => pairs.some((pair) => pair[0] === name && pair[1] === value));
  return Object.fromEntries(first.filter(isShared));
}
