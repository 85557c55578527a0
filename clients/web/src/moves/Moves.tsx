import { useTable } from "../table/context";
import { offersFor, type Pins } from "./offers";
import type { Values } from "./values";
import { verbFor } from "./labels";

interface MoveProps {
  action: string;
  on?: Pins;
  preset?: Values;
  label?: string;
  look?: "main" | "small" | "quiet";
}

/** A button for a move, or nothing while the service does not offer it. */
export function MoveButton({ action, on = {}, preset, label, look }: MoveProps) {
  const { table, start } = useTable();
  const move = { action, pins: on, preset };
  const offers = offersFor(table.legal_actions, move);
  if (!offers.length) return null;
  return (
    <button type="button" class={look} onClick={() => start(move)}>
      {label ?? verbFor(offers)}
    </button>
  );
}

interface MovesProps {
  on?: Pins;
  /** By action. */
  presets?: Record<string, Values>;
  main?: string[];
  also?: string[];
  /** Whether to tuck every other move on this thing under "More". */
  more?: boolean;
  /** Moves that name this thing, and belong somewhere else. */
  except?: string[];
}

/** The moves that this seat can make on one thing. */
export function Moves({ on = {}, presets, main = [], also = [], more, except = [] }: MovesProps) {
  const legal = useTable().table.legal_actions;
  const isOpen = (action: string) => offersFor(legal, { action, pins: on }).length > 0;
  const placed = [...main, ...also];
  const actions = new Set(more ? legal.map((offer) => offer.action) : []);
  const rest = [...actions].filter(
    (action) => ![...placed, ...except].includes(action) && isOpen(action),
  );
  const buttons = (names: string[], look?: MoveProps["look"]) =>
    names.map((action) => (
      <MoveButton key={action} {...{ action, on, look }} preset={presets?.[action]} />
    ));
  if (!rest.length && !placed.some(isOpen)) return null;
  return (
    <div class="moves">
      {buttons(main, "main")}
      {buttons(also)}
      {rest.length > 0 && (
        <details class="more">
          <summary>More</summary>
          <div class="moves">{buttons(rest, "small")}</div>
        </details>
      )}
    </div>
  );
}
