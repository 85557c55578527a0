import type { InputHTMLAttributes } from "preact";

import type { FieldProps } from "./values";

type Props = FieldProps & { control: InputHTMLAttributes };

const MAX_ANNOUNCED_RANGE = 200;

/** A number, with buttons large enough for a thumb. The keyboard has its arrow keys. */
export function Stepper({ input, value, onChange, control }: Props) {
  const { min = 0, max = Infinity, step = 1 } = input;
  const by = (steps: number) => {
    const next = min + (Math.round((Number(value) - min) / step) + steps) * step;
    onChange(String(Math.max(min, Math.min(max, next))));
  };
  return (
    <div class="stepper">
      <button type="button" tabIndex={-1} aria-label="Lower" onClick={() => by(-1)}>
        −
      </button>
      <input
        {...control}
        role={undefined}
        list={undefined}
        type="number"
        // A phone's numeric keypad has no minus sign.
        inputMode={min < 0 ? undefined : "numeric"}
        min={input.min}
        max={input.max}
        step={step}
      />
      <button type="button" tabIndex={-1} aria-label="Raise" onClick={() => by(1)}>
        +
      </button>
      {max - min < MAX_ANNOUNCED_RANGE && <small>up to {max}</small>}
    </div>
  );
}
