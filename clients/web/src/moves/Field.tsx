import { useId } from "preact/hooks";

import { Choices } from "./Choices";
import { inputsToAsk } from "./offers";
import type { FormInput } from "./present";
import { rankedBy, Ranks } from "./Ranks";
import { Stepper } from "./Stepper";
import { displayedValue, isUsed, type Value, type Values } from "./values";

export interface FieldProps<V = Value> {
  input: FormInput;
  value: V;
  onChange: (value: V) => void;
}

interface FieldsProps {
  inputs: FormInput[];
  values: Values;
  preset?: Values;
  onChange: (values: Values) => void;
}

export function Fields({ inputs, values, preset, onChange }: FieldsProps) {
  return (
    <>
      {inputs.map((input) => (
        <Field
          key={input.name}
          input={input}
          value={displayedValue(input, values[input.name] ?? preset?.[input.name])}
          onChange={(value) => onChange({ ...values, [input.name]: value })}
        />
      ))}
    </>
  );
}

function Field({ input, value, onChange }: FieldProps) {
  const id = useId();
  const { kind, many, label } = input;
  if (input.choices) return <Choices input={input} value={value as string} onChange={onChange} />;
  const by = many && rankedBy(input);
  if (by) return <Ranks input={input} by={by} value={value as Values[]} onChange={onChange} />;
  if (kind === "group" && many)
    return <Rows input={input} value={value as Values[]} onChange={onChange} />;
  if (kind === "group") {
    const isNeeded = input.required || isUsed(value);
    const fields = inputsToAsk(input.fields ?? []);
    return (
      <fieldset class="options">
        <legend>{label}</legend>
        <Fields
          inputs={fields.map((each) => ({ ...each, required: each.required && isNeeded }))}
          values={value as Values}
          onChange={onChange}
        />
      </fieldset>
    );
  }
  const isList = many && kind !== "integer";
  const help = [input.help, isList && "One to a line."].filter(Boolean).join(" ");
  const hint = help && <small id={`${id}-hint`}>{help}</small>;
  const named = { id, "aria-describedby": help ? `${id}-hint` : undefined };
  if (kind === "boolean") {
    return (
      <div class="field check">
        <input
          {...named}
          type="checkbox"
          checked={value === true}
          onChange={(e) => onChange(e.currentTarget.checked)}
        />
        <label for={id}>{label}</label>
        {hint}
      </div>
    );
  }
  const typed = {
    ...named,
    required: input.required,
    value: value as string,
    onInput: (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value),
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {hint}
      {kind === "integer" && !many ? (
        <Stepper input={input} value={value as string} onChange={onChange} control={typed} />
      ) : kind === "text" || isList ? (
        <textarea {...typed} rows={3} dir="auto" />
      ) : (
        <input {...typed} dir="auto" autocomplete="off" />
      )}
    </div>
  );
}

function Rows({ input, value: rows, onChange }: FieldProps<Values[]>) {
  const name = input.label.toLowerCase();
  return (
    <fieldset class="rows">
      <legend>{input.label}</legend>
      {rows.map((row, nth) => (
        <div key={nth} class="row" role="group" aria-label={`${input.label} ${nth + 1}`}>
          <Fields
            inputs={inputsToAsk(input.fields ?? [])}
            values={row}
            onChange={(next) => onChange(rows.with(nth, next))}
          />
          <button
            type="button"
            class="quiet close"
            aria-label={`Remove from ${name}`}
            onClick={() => onChange(rows.toSpliced(nth, 1))}
          >
            ×
          </button>
        </div>
      ))}
      {rows.length < (input.max_items ?? Infinity) && (
        <button type="button" class="small" onClick={() => onChange([...rows, {}])}>
          Add {name}
        </button>
      )}
    </fieldset>
  );
}
