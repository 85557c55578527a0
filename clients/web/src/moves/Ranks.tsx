import type { ActionInput } from "@theurgy/client";
import { useId } from "preact/hooks";

import { Stepper } from "./Stepper";
import { type FieldProps, rowsOf } from "./values";

type Props = FieldProps & { by: readonly [ActionInput, ActionInput] };

/** A list that gives a number to each of some choices. */
export function Ranks({ input, value: list, onChange, by: [what, rank] }: Props) {
  const rows = rowsOf(list);
  const id = useId();
  return (
    <fieldset class="field">
      <legend>{input.label}</legend>
      {input.help && <small>{input.help}</small>}
      {what.choices?.map((choice) => {
        const row = rows.find((each) => each[what.name] === choice.value);
        const value = row?.[rank.name] ?? "";
        const set = (next: string) => {
          const changed = { [what.name]: choice.value, [rank.name]: next };
          onChange(
            JSON.stringify(row ? rows.with(rows.indexOf(row), changed) : [...rows, changed]),
          );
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
