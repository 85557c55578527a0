import { type LegalAction, matchKey, ProblemError, type Seat, type Table } from "@theurgy/client";

import { typedFor } from "./parser";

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
    const subjectId =
      idOf([...view.heroes, ...view.npcs], typedFor("hero_id", typed)) ??
      idOf(view.gods, typedFor("god_id", typed));
    if (!subjectId) throw new Error(`This table is large. Add hero_id= or god_id= to ${action}.`);
    return (await seat.legalActions(action, { subjectId })).legal_actions;
  }
}

function idOf(
  things: { id: string; name: string }[],
  text: string | undefined,
): string | undefined {
  const byName = things.find(({ name }) => matchKey(name) === matchKey(text ?? ""));
  return (things.find(({ id }) => id === text) ?? byName)?.id;
}
