import { type ActionInput, type FormValues, inputsToAsk } from "@theurgy/client";
import { useId } from "preact/hooks";

import { Choices } from "./Choices";
import { Ranks } from "./Ranks";
import { Stepper } from "./Stepper";
import {
  type FieldProps,
  isUsed,
  itemsOf,
  membersOf,
  rankedBy,
  rowsOf,
  shownValue,
} from "./values";

interface FieldsProps {
  inputs: ActionInput[];
  values: FormValues;
  onChange: (values: FormValues) => void;
}

export function Fields({ inputs, values, onChange }: FieldsProps) {
  return (
    <>
      {inputs.map((input) => (
        <Field
          key={input.name}
          input={input}
          value={shownValue(input, values[input.name])}
          onChange={(value) => onChange({ ...values, [input.name]: value })}
        />
      ))}
    </>
  );
}

function Field(props: FieldProps) {
  const { input, value, onChange } = props;
  const id = useId();
  const { kind, many, label } = input;
  if (input.choices) return <Choices {...props} />;
  const by = rankedBy(input);
  if (by) return <Ranks {...props} by={by} />;
  if (kind === "group" && many) return <Rows {...props} />;
  if (kind === "group") {
    const members = membersOf(value);
    const isNeeded = input.required || isUsed(members);
    const fields = inputsToAsk(input.fields ?? []);
    return (
      <fieldset class="options">
        <legend>{label}</legend>
        <Fields
          inputs={fields.map((each) => ({ ...each, required: each.required && isNeeded }))}
          values={members}
          onChange={(next) => onChange(JSON.stringify(next))}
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
          checked={value === "true"}
          onChange={(e) => onChange(String(e.currentTarget.checked))}
        />
        <label for={id}>{label}</label>
        {hint}
      </div>
    );
  }
  const typed = {
    ...named,
    required: input.required,
    placeholder: input.blank,
    value: many ? itemsOf(value).join(isList ? "\n" : " ") : value,
    onInput: ({ currentTarget: { value: text } }: { currentTarget: { value: string } }) =>
      onChange(many ? JSON.stringify(text.split("\n")) : text),
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {hint}
      {kind === "integer" && !many ? (
        <Stepper {...props} control={typed} />
      ) : kind === "text" || isList ? (
        <textarea {...typed} rows={3} dir="auto" />
      ) : (
        <input {...typed} dir="auto" autocomplete="off" />
      )}
    </div>
  );
}

function Rows({ input, value, onChange: setList }: FieldProps) {
  const name = (input.item_label ?? input.label).toLowerCase();
  const rows = rowsOf(value);
  const onChange = (next: FormValues[]) => setList(JSON.stringify(next));
  return (
    <fieldset class="rows">
      <legend>{input.label}</legend>
      {input.help && <small>{input.help}</small>}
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
            aria-label={`Remove this ${name}`}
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
