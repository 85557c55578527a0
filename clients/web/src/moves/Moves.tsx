import type { FormValues, LegalAction } from "@theurgy/client";

import { useTable } from "../table/context";
import { briefEntry } from "./brief";
import { offersFor, type Target, verbOf } from "./offers";
import { pressed } from "./pinning";
import { useOffers } from "./useOffers";

interface MoveProps extends Pick<Target, "action" | "isOnTable" | "isUnlisted"> {
  on?: FormValues;
  /** Its form's values, where the board has asked for them. */
  filledIn?: FormValues;
  label?: string;
  /** What it acts on, for a screen reader, where several buttons have the same words. */
  about?: string;
  /** Whether to fetch its full entries, which say more of when it is open and what it is called. */
  isChecked?: boolean;
  look?: "main" | "small" | "quiet" | "inline";
}

/** A button for a move, or nothing while the service does not offer it. */
export function MoveButton({ action, on = {}, isOnTable, isUnlisted, ...shown }: MoveProps) {
  const { table } = useTable();
  const target = { action, subjects: on, isOnTable, isUnlisted };
  const entry = briefEntry(table, target);
  if (!entry) return null;
  const Kind = shown.isChecked ? CheckedButton : Button;
  return <Kind {...shown} target={pressed(target, entry, table)} offer={entry} />;
}

interface ButtonProps extends Pick<MoveProps, "filledIn" | "label" | "about" | "look"> {
  target: Target;
  offer: LegalAction | undefined;
}

function Button({ target, offer, filledIn, label, about, look }: ButtonProps) {
  const { start } = useTable();
  if (!offer) return null;
  // A verb alone is enough on the thing that it acts on.
  const words = label ?? (Object.keys(target.subjects).length ? verbOf(offer) : offer.label);
  return (
    <button
      type="button"
      class={look}
      data-action={target.action}
      aria-label={about && `${words}: ${about}`}
      onClick={() => start(target, filledIn)}
    >
      {words}
    </button>
  );
}

function CheckedButton(props: ButtonProps) {
  const { offers = [], error } = useOffers(props.target.action);
  return <Button {...props} offer={error ? props.offer : offersFor(offers, props.target)[0]} />;
}

/** Buttons that say in full what they do, for a list in which several may have one verb. */
export function NamedButtons({ entries, on }: { entries: LegalAction[]; on?: FormValues }) {
  if (!entries.length) return null;
  return (
    <div class="moves">
      {entries.map(({ action, label }) => (
        <MoveButton key={action} {...{ action, on, label }} look="small" />
      ))}
    </div>
  );
}

interface MovesProps {
  on?: FormValues;
  main?: string[];
  also?: string[];
  /** The moves to tuck under "More", or `true` for every other move on this thing. */
  more?: true | string[];
  /** Moves that name this thing, and belong somewhere else. */
  except?: string[];
}

const isUpkeep = ({ upkeep, group }: LegalAction) =>
  upkeep ?? (group === "correction" || group === "table");

/** The moves that this seat can make on one thing. */
export function Moves({ on = {}, main = [], also = [], more, except = [] }: MovesProps) {
  const { table } = useTable();
  const entryOf = (action: string) => briefEntry(table, { action, subjects: on });
  const placed = [...main, ...also];
  const rest = (more === true ? table.legal_actions.map(({ action }) => action) : (more ?? []))
    .filter((action) => !placed.includes(action) && !except.includes(action))
    .flatMap((action) => entryOf(action) ?? []);
  const buttons = (names: string[], look?: MoveProps["look"]) =>
    names.map((action) => <MoveButton key={action} {...{ action, on, look }} />);
  if (!rest.length && !placed.some(entryOf)) return null;
  return (
    <div class="moves">
      {buttons(main, "main")}
      {buttons(also)}
      {rest.length > 0 && (
        <details class="more">
          <summary>More</summary>
          <NamedButtons entries={rest.filter((entry) => !isUpkeep(entry))} on={on} />
          <NamedButtons entries={rest.filter(isUpkeep)} on={on} />
        </details>
      )}
    </div>
  );
}
