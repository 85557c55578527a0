import type { LegalAction } from "@theurgy/client";

import { useTable } from "../table/context";
import { briefEntry } from "./brief";
import { type Move, offersFor, type Pins } from "./offers";
import { useOffers } from "./useOffers";
import type { Values } from "./values";
import { verbFor } from "./labels";

interface MoveProps {
  action: string;
  on?: Pins;
  preset?: Values;
  label?: string;
  look?: "main" | "small" | "quiet";
}

/** Actions with few entries, whose words or whose choices of stance, role or option vary. */
const NEEDS_ENTRIES = new Set([
  "answer-intervention",
  "break-tie",
  "carry-out-threat",
  "end-loan",
  "hand-over",
]);

/** A button for a move, or nothing while the service does not offer it. */
export function MoveButton({ action, on = {}, preset, label, look }: MoveProps) {
  const move = { action, pins: on, preset };
  const entry = briefEntry(useTable().table, move);
  if (!entry) return null;
  const Kind = NEEDS_ENTRIES.has(action) ? CheckedButton : Button;
  return <Kind {...{ move, label, look }} offers={[entry]} />;
}

interface ButtonProps extends Pick<MoveProps, "label" | "look"> {
  move: Move;
  offers: LegalAction[];
}

function Button({ move, offers, label, look }: ButtonProps) {
  const { start } = useTable();
  if (!offers.length) return null;
  return (
    <button type="button" class={look} onClick={() => start(move)}>
      {label ?? verbFor(offers)}
    </button>
  );
}

function CheckedButton(props: ButtonProps) {
  const { offers = [], error } = useOffers(props.move.action);
  return <Button {...props} offers={error ? props.offers : offersFor(offers, props.move)} />;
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
  const { table } = useTable();
  const isOpen = (action: string) => briefEntry(table, { action, pins: on }) !== undefined;
  const placed = [...main, ...also];
  const actions = more ? table.legal_actions.map(({ action }) => action) : [];
  const rest = actions.filter(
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
