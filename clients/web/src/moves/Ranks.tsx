import type { ActionInput } from "@theurgy/client";
import { useId } from "preact/hooks";

import type { FieldProps } from "./Field";
import { Stepper } from "./Stepper";
import type { Values } from "./values";

/** The two fields of a list that gives a number to each of some choices, such as Devotion. */
export function rankedBy({ fields = [] }: ActionInput): [ActionInput, ActionInput] | undefined {
  const [what, rank, ...rest] = fields;
  return what?.choices && rank?.kind === "integer" && !rest.length ? [what, rank] : undefined;
}

type Props = FieldProps<Values[]> & { by: [ActionInput, ActionInput] };

export function Ranks({ input, value: rows, onChange, by: [what, rank] }: Props) {
  const id = useId();
  return (
    <fieldset class="field">
      <legend>{input.label}</legend>
      {input.help && <small>{input.help}</small>}
      {what.choices?.map((choice) => {
        const row = rows.find((each) => each[what.name] === choice.value);
        const value = (row?.[rank.name] ?? "") as string;
        const set = (next: string) => {
          const kept = next ? [{ [what.name]: choice.value, [rank.name]: next }] : [];
          onChange(rows.toSpliced(row ? rows.indexOf(row) : rows.length, 1, ...kept));
        };
        const control = {
          id: id + choice.value,
          value,
          placeholder: "0",
          "aria-label": `${input.label} to ${choice.label}`,
          onInput: (event: { currentTarget: { value: string } }) => set(event.currentTarget.value),
        };
        return (
          <div key={choice.value} class="rank">
            <label for={control.id}>{choice.label}</label>
            <Stepper input={rank} value={value} onChange={set} control={control} />
          </div>
        );
      })}
    </fieldset>
  );
}
