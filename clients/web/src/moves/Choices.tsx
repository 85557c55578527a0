import type { Schemas } from "@theurgy/client";
import { useId } from "preact/hooks";

import { type FieldProps, itemsOf } from "./values";

const MOST_CHIPS = 8;

export function Choices({ input, value, onChange }: FieldProps) {
  const id = useId();
  const { label, help, many, required, initial, blank } = input;
  const none =
    many || required || (initial && !blank) ? [] : [{ value: "", label: blank ?? "None" }];
  const choices: Schemas["Choice"][] = [...none, ...(input.choices ?? [])];
  if (!many && choices.length > MOST_CHIPS) {
    return (
      <div class="field">
        <label for={id}>{label}</label>
        {help && <small>{help}</small>}
        <select
          id={id}
          required={required}
          value={value}
          onChange={(e) => onChange(e.currentTarget.value)}
        >
          {required && <option value="">Choose…</option>}
          {choices.map((choice) => (
            <option key={choice.value} value={choice.value}>
              {choice.label}
              {choice.help && ` (${choice.help})`}
            </option>
          ))}
        </select>
      </div>
    );
  }
  const chosen = many ? itemsOf(value) : [value];
  const toggled = (one: string) =>
    JSON.stringify(chosen.includes(one) ? chosen.filter((each) => each !== one) : [...chosen, one]);
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      {help && <small>{help}</small>}
      <div class="chips">
        {choices.map((choice) => (
          <label key={choice.value} class="chip">
            <input
              type={many ? "checkbox" : "radio"}
              name={id}
              aria-label={choice.label}
              aria-description={choice.help}
              required={required && !many}
              checked={chosen.includes(choice.value)}
              onChange={() => onChange(many ? toggled(choice.value) : choice.value)}
            />
            <span>
              {choice.label} {choice.help && <small>{choice.help}</small>}
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
