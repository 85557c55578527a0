import type { Schemas } from "@theurgy/client";

import { MoveButton, Moves } from "../moves/Moves";
import { Dice } from "../components/Dice";
import { useTable } from "../table/context";
import { nameIn, humanize } from "../format";

/** A sacrifice that is rolled and not yet narrated. */
export function OwedNarration({ owed }: { owed: Schemas["DivineRightOwedNarration"] }) {
  const { table } = useTable<"divine-right">();
  const { face, result, roll_id, sacrifice_id } = owed;
  const name = nameIn(table.characters, owed.character_id);
  const outcome =
    result === "none"
      ? "loses nothing"
      : `suffers ${result === "eventful" ? "an" : "a"} ${humanize(result ?? "secret")} loss`;
  return (
    <section class="happening owed new" aria-label={`${name}'s sacrifice`}>
      {face !== undefined && (
        <Dice roll={{ id: roll_id, dice: [{ sides: 20, value: face, kept: true }] }} />
      )}
      <div>
        <h2>
          <bdi>{name}</bdi> {result ? outcome : "has rolled in secret"}
        </h2>
        <p>
          Declared {humanize(owed.declared)}, for {owed.points} off the Total.{" "}
          {owed.narrator_seat_id &&
            `${nameIn(table.seats, owed.narrator_seat_id)} tells what happens.`}
        </p>
      </div>
      <Moves on={{ sacrifice_id }} main={["narrate"]} also={["reassign-narration"]} />
      <MoveButton action="reveal-roll" on={{ roll_id }} />
    </section>
  );
}
