/** From an action's offers and what was typed, to its values. */

import {
  type ActionInput,
  type FormValues,
  type LegalAction,
  onlyChoice,
  ProblemError,
  type Seat,
  type Table,
  termsOf,
} from "@theurgy/client";

import { choiceCalled, named, type Typed, typedFor, valuesOf, type Word } from "./parser";

/** Each way to group the words into names is tried. */
const MOST_NAME_WORDS = 12;

/** An action's full entries. Where they are too many, only those for the Hero or God that was typed. */
export async function offersOf(
  seat: Seat,
  view: Table,
  action: string,
  { names, pairs }: Typed = { names: [], pairs: [] },
): Promise<LegalAction[]> {
  try {
    return (await seat.legalActions(action)).legal_actions;
  } catch (error) {
    if (!(error instanceof ProblemError && error.status === 413 && "gods" in view)) throw error;
    const starts = names.map((_, nth) => joined(names.slice(0, names.length - nth)));
    const heroes = [...view.heroes, ...view.npcs];
    const subjectId = [
      named(heroes, typedFor("hero_id", pairs)),
      named(view.gods, typedFor("god_id", pairs)),
      ...starts.map((name) => named([...heroes, ...view.gods], name)),
    ].find(Boolean)?.id;
    if (!subjectId) throw new Error(`This table is large. Add hero_id= or god_id= to ${action}.`);
    return (await seat.legalActions(action, { subjectId })).legal_actions;
  }
}

const joined = (words: Word[]) => words.map(({ text }) => text).join(" ");

/** `selectedIds` stand in for a subject that has several choices and was not typed. */
export function valuesFor(offers: LegalAction[], typed: Typed, selectedIds: string[]): FormValues {
  const inputs = offers.flatMap((offer) => offer.inputs);
  let values = withNames(valuesOf(typed, inputs), offers, typed.names);
  // Only the first input that names someone, who acts: a selected token must not be the target.
  const actors = offers.map((offer) => ({
    ...offer,
    inputs: offer.inputs.filter(({ refers_to }) => refers_to && refers_to !== "place").slice(0, 1),
  }));
  const selected = selectedIds.map((id) => withName(values, actors, id)).filter(Boolean);
  if (selected.length > 1) throw new Error("Several selected tokens could do this. Name one.");
  const completed = (given: FormValues) => ({ ...impliedInputs(fitting(offers, given)), ...given });
  values = completed(selected[0] ?? values);
  // A pool whose base was not named starts from the first that is offered, as its form does.
  const [first] = fitting(offers, values);
  const base = first?.inputs.find(({ name }) => name === "base");
  const firstBase = first && base && values.hero_id && !termsOf(first).length && onlyChoice(base);
  return completed({ ...(firstBase && { base: firstBase.value }), ...values });
}

/** If there is more to ask: the offer, with the values' choices as its only ones. */
export function unfinishedOffer(
  offers: LegalAction[],
  values: FormValues,
): LegalAction | undefined {
  const open = fitting(offers, values);
  const isFinished = ({ inputs, edit }: LegalAction) =>
    !edit && inputs.every(({ name, required, pinned }) => !required || pinned || name in values);
  if (!open[0] || open.some(isFinished)) return undefined;
  const inputs = open[0].inputs.map((input) => {
    const chosen = input.choices?.filter(({ value }) => value === values[input.name]);
    return chosen?.length ? { ...input, choices: chosen } : input;
  });
  return { ...open[0], inputs };
}

/** The offers that allow all the values. With none, all, for the service to explain. */
function fitting(offers: LegalAction[], values: FormValues): LegalAction[] {
  const allows = ({ name, kind, choices, many }: ActionInput) =>
    many || kind === "boolean" || !choices || choices.some(({ value }) => value === values[name]);
  const allowing = offers.filter(({ inputs }) =>
    Object.keys(values).every((name) => inputs.some((each) => each.name === name && allows(each))),
  );
  return allowing.length ? allowing : offers;
}

/** The values with the bare names among them, if there is just one way to read those. */
function withNames(values: FormValues, offers: LegalAction[], words: Word[]): FormValues {
  const readings = (before: FormValues, left: Word[], names: string[]): [string, FormValues][] => {
    if (!left.length) return [[names.join(" "), before]];
    return left.flatMap((_, last) => {
      const name = left.slice(0, last + 1);
      if (last && name.some(({ isQuoted }) => isQuoted)) return [];
      const after = withName(before, offers, joined(name));
      return after ? readings(after, left.slice(last + 1), [...names, `"${joined(name)}"`]) : [];
    });
  };
  const found = words.length > MOST_NAME_WORDS ? [] : readings(values, words, []);
  if (found.length > 1) {
    const ways = found.map(([names]) => names).join(" or ");
    throw new Error(`That could be read as ${ways}. Put the names in quotes.`);
  }
  if (found[0]) return found[0][1];
  throw new Error(
    `${joined(words)} is not among this move's choices. Write name=value, or name="several words".`,
  );
}

/** Gives a name to the first input that has no value yet, and has that name among its choices. */
function withName(values: FormValues, offers: LegalAction[], text: string): FormValues | undefined {
  const open = fitting(offers, values)
    .flatMap(({ inputs }) => [...inputs.entries()])
    .sort(([one], [other]) => one - other)
    .map(([, input]) => input)
    .filter(({ name, many, pinned }) => !(name in values) && !many && !pinned);
  for (const name of new Set(open.map((input) => input.name))) {
    const alike = open.filter((input) => input.name === name);
    const value = choiceCalled(alike, text);
    if (value) return { ...values, [name]: value };
  }
  return undefined;
}

/** The value of an input that is not asked for, since it can have no other. */
export const impliedValue = (input: ActionInput) =>
  (input.fixed ? input.choices?.[0] : onlyChoice(input))?.value;

/** The inputs that have one possible value in every offer, and so need no typing. */
function impliedInputs(offers: LegalAction[]): FormValues {
  const [first = [], ...others] = offers.map(({ inputs }) =>
    inputs.map((input) => [input.name, impliedValue(input) ?? ""] as const),
  );
  const isShared = ([name, value]: (typeof first)[number]) =>
    value && others.every((pairs) => pairs.some((pair) => pair[0] === name && pair[1] === value));
  return Object.fromEntries(first.filter(isShared));
}
