/** At a table with real dice: the rolls that the service asks for, and the faces typed for them. */

import { type FormValues, type LegalAction, ProblemError, type Schemas } from "@theurgy/client";
import { useLayoutEffect, useRef } from "preact/hooks";

type Wanted = Schemas["FacesWanted"];

export interface Dice {
  wanted: Wanted[];
  /** The rest of the form, as it stood when these rolls were asked for. */
  askedFor: string;
  /** By `rowKey`, so that faces never pass to another roll. */
  faces: Record<string, string[]>;
}

/** The rolls that a refusal lists, if it is about faces. */
export function rollsAskedBy(error: unknown): Wanted[] | undefined {
  const isAbout =
    error instanceof ProblemError && /^(faces_needed|too_many_faces)$/.test(error.code);
  return isAbout ? error.facesWanted : undefined;
}

function rowKey({ label, count, sides }: Wanted, nth: number): string {
  return `${nth} ${count}d${sides} ${label}`;
}

/** The rows to show, and their part of the values. Another choice in the form may need other rolls. */
export function useRealDice(
  offer: LegalAction | undefined,
  values: FormValues,
  error: unknown,
  saved: Dice | undefined,
  save: (dice: Dice) => void,
) {
  const choices = offer?.inputs.filter(({ kind }) => kind !== "text");
  const askedFor = JSON.stringify(
    choices?.flatMap(({ name }) => (name in values ? [[name, values[name]]] : [])),
  );
  useLayoutEffect(() => {
    const wanted = offer && rollsAskedBy(error);
    if (wanted) save({ wanted, askedFor, faces: saved?.faces ?? {} });
  }, [error, !offer]);
  if (!saved?.wanted.length || saved.askedFor !== askedFor) return {};
  const typed = saved.wanted.flatMap((roll, nth) => saved.faces[rowKey(roll, nth)] ?? []);
  return {
    dice: saved,
    faces: { faces: JSON.stringify(typed), faces_wanted: JSON.stringify(saved.wanted) },
  };
}

export function RealDice({ dice, onChange }: { dice: Dice; onChange: (dice: Dice) => void }) {
  const ref = useRef<HTMLDivElement>(null);
  const focusNext = () =>
    [...(ref.current?.querySelectorAll("input") ?? [])].find(({ value }) => !value)?.focus();
  useLayoutEffect(focusNext, [dice.wanted]);
  return (
    <div ref={ref} class="real-dice">
      <p class="prompt" role="alert">
        Roll these dice, and enter each face.
      </p>
      {dice.wanted.map((roll, nth) => {
        const { label, count, sides } = roll;
        const key = rowKey(roll, nth);
        const row = dice.faces[key] ?? Array<string>(count).fill("");
        const set = (die: number, face: string) => {
          onChange({ ...dice, faces: { ...dice.faces, [key]: row.with(die, face) } });
          const isWhole = Number(face) <= sides && Number(face) * 10 > sides;
          if (isWhole) focusNext();
        };
        return (
          <fieldset key={key} class="field">
            <legend>
              <bdi>{label}</bdi>: {count}d{sides}
            </legend>
            {row.map((face, die) => (
              <input
                key={die}
                type="number"
                inputMode="numeric"
                required
                min={1}
                max={sides}
                aria-label={count > 1 ? `${label}, die ${die + 1}` : label}
                value={face}
                onInput={(event) => set(die, event.currentTarget.value)}
              />
            ))}
          </fieldset>
        );
      })}
    </div>
  );
}
