import { useId } from "preact/hooks";

import type { FieldProps } from "./Field";

const MOST_CHIPS = 8;

export function Choices({ input, value, onChange }: FieldProps<string | string[]>) {
  const id = useId();
  const { label, help, many, required, initial } = input;
  const none =
    many || required || initial
      ? []
      : [{ value: "", label: input.none ?? (input.name === "as_id" ? "Yourself" : "None") }];
  const choices = [...none, ...(input.choices ?? [])];
  if (!many && choices.length > MOST_CHIPS) {
    return (
      <div class="field">
        <label for={id}>{label}</label>
        <select
          id={id}
          required={required}
          value={value as string}
          onChange={(e) => onChange(e.currentTarget.value)}
        >
          {required && <option value="">Choose…</option>}
          {choices.map((choice) => (
            <option key={choice.value} value={choice.value}>
              {choice.label}
            </option>
          ))}
        </select>
      </div>
    );
  }
  const chosen = [value].flat();
  const toggled = (one: string) =>
    chosen.includes(one) ? chosen.filter((each) => each !== one) : [...chosen, one];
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
              required={required && !many}
              checked={chosen.includes(choice.value)}
              onChange={() => onChange(many ? toggled(choice.value) : choice.value)}
            />
            <span>{choice.label}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
