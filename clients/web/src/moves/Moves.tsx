import type { LegalAction } from "@theurgy/client";

import { useTable } from "../table/context";
import { briefEntry } from "./brief";
import { keyOf, type Move, offersFor, type Subjects } from "./offers";
import { pressed } from "./pinning";
import { useOffers } from "./useOffers";
import type { Values } from "./values";
import { isUpkeep, verbFor } from "./labels";

interface MoveProps {
  action: string;
  on?: Subjects;
  preset?: Values;
  label?: string;
  /** What it acts on, for a screen reader, where several buttons have the same words. */
  about?: string;
  isOnTable?: boolean;
  look?: "main" | "small" | "quiet" | "inline";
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
export function MoveButton({ action, on = {}, preset, isOnTable, ...shown }: MoveProps) {
  const { table, wording, presets } = useTable();
  const move = wording.withStoredName({ action, subjects: on, preset, isOnTable });
  if (preset) presets.set(keyOf(move), move.preset);
  const entry = briefEntry(table, move);
  if (!entry) return null;
  const Kind = NEEDS_ENTRIES.has(action) ? CheckedButton : Button;
  return <Kind {...shown} move={pressed(move, entry)} offers={[entry]} />;
}

interface ButtonProps extends Pick<MoveProps, "label" | "about" | "look"> {
  move: Move;
  offers: LegalAction[];
}

function Button({ move, offers, label, about, look }: ButtonProps) {
  const { start } = useTable();
  if (!offers.length) return null;
  const words = label ?? verbFor(offers);
  return (
    <button
      type="button"
      class={look}
      data-action={move.action}
      aria-label={about && `${words}: ${about}`}
      onClick={() => start(move)}
    >
      {words}
    </button>
  );
}

function CheckedButton(props: ButtonProps) {
  const { offers = [], error } = useOffers(props.move.action);
  return <Button {...props} offers={error ? props.offers : offersFor(offers, props.move)} />;
}

interface MovesProps {
  on?: Subjects;
  /** By action. */
  presets?: Record<string, Values>;
  main?: string[];
  also?: string[];
  /** The moves to tuck under "More", or `true` for every other move on this thing. */
  more?: true | string[];
  /** Moves that name this thing, and belong somewhere else. */
  except?: string[];
}

/** The moves that this seat can make on one thing. */
export function Moves({ on = {}, presets, main = [], also = [], more, except = [] }: MovesProps) {
  const { table } = useTable();
  const isOpen = (action: string) => briefEntry(table, { action, subjects: on }) !== undefined;
  const placed = [...main, ...also];
  const actions = more === true ? table.legal_actions.map(({ action }) => action) : (more ?? []);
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
          {[rest.filter((action) => !isUpkeep(action)), rest.filter(isUpkeep)].map(
            (some, nth) =>
              some.length > 0 && (
                <div key={nth} class="moves">
                  {buttons(some, "small")}
                </div>
              ),
          )}
        </details>
      )}
    </div>
  );
}
