import type { ActionInput, Game } from "@theurgy/client";

import { CardRow } from "../components/CardRow";
import { Notes } from "../components/Notes";
import { optionsOf } from "../lobby/inputs";
import { MoveButton } from "../moves/Moves";
import { useTable } from "./context";
import { actsAsGm } from "./seating";

const SWITCH: Record<string, string> = { true: "on", false: "off" };

/** The table's own notes, and the house rules in force. */
export function AboutTable({ game }: { game: Game }) {
  const { table } = useTable();
  return (
    <CardRow title="This table" moves={<MoveButton action="rename-table" look="small" />}>
      <article class="card about" aria-label="Table notes">
        <h3>Notes</h3>
        <Notes on={table} />
        {!table.notes && !table.gm_notes && <small>The GM has written none yet.</small>}
        {actsAsGm(table) && (
          <div class="moves">
            <MoveButton action="write-notes" isOnTable look="small" />
          </div>
        )}
      </article>
      <HouseRules game={game} />
    </CardRow>
  );
}

function HouseRules({ game }: { game: Game }) {
  const { table } = useTable();
  const inForce = new Map(Object.entries(table.options).map(([name, is]) => [name, String(is)]));
  const options = optionsOf(game);
  const changed = options.filter(({ name, initial }) => inForce.get(name) !== initial);
  const usual = options.filter((option) => !changed.includes(option));
  const title = game === "divine-right" ? "Variants" : "House rules";
  const lines = (some: ActionInput[]) => (
    <ul class="lines">
      {some.map(({ name, label, help, initial = "" }) => {
        const value = inForce.get(name) ?? initial;
        return (
          <li key={name}>
            <b>
              {label}: {SWITCH[value] ?? value}
            </b>{" "}
            {value !== initial && `(usually ${SWITCH[initial] ?? initial}) `}
            <small>{help}</small>
          </li>
        );
      })}
    </ul>
  );
  return (
    <article class="card about" aria-label={title}>
      <h3>{title}</h3>
      {changed.length ? lines(changed) : <small>None. This table plays by the usual rules.</small>}
      {usual.length > 0 && (
        <details>
          <summary>Left as usual</summary>
          {lines(usual)}
        </details>
      )}
      <div class="moves">
        <MoveButton action="set-options" label={`Change the ${title.toLowerCase()}`} look="small" />
      </div>
    </article>
  );
}
