import type { Die, Roll as TableRoll } from "@theurgy/client";

/** Finished Foundry rolls, one for each size of die, so that animations land on our faces. */
export function foundryRolls({ dice, successes }: TableRoll) {
  const outcome = ({ value, kept }: Die) =>
    successes === undefined
      ? { result: value, active: kept, discarded: !kept }
      : { result: value, active: true, success: kept, count: Number(kept) };
  return [...new Set(dice.map(({ sides }) => sides))].map((faces) => {
    const results = dice.filter(({ sides }) => sides === faces).map(outcome);
    // A term that is given its results counts as rolled.
    const term = new foundry.dice.terms.Die({ number: results.length, faces, results });
    return foundry.dice.Roll.fromTerms([term]);
  });
}
