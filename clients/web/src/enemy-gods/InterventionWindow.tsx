import type { Schemas } from "@theurgy/client";

import { MoveButton, Moves } from "../moves/Moves";
import { Blocked } from "../table/Blocked";
import { useTable } from "../table/context";
import { nameIn } from "../format";
import { Miracle } from "./Judged";
import { emblemOf } from "./pantheon";

/** An Intervention that is waiting for the other Gods' answers. */
export function InterventionWindow({ intervention }: { intervention: Schemas["EnemyGodsWindow"] }) {
  const { table } = useTable<"enemy-gods">();
  return (
    <section
      class="happening window"
      style={emblemOf(table, intervention.god_id).style}
      aria-label="Open window"
    >
      <Miracle intervention={intervention} Heading="h2" />
      {intervention.warning && <p class="blocked">{intervention.warning}</p>}
      <ul class="ballots">
        {intervention.can_answer.map(({ god_id, help_cost, hinder_cost }) => (
          <li key={god_id}>
            <b>{nameIn(table.gods, god_id)}</b>
            <span>
              can{" "}
              {[
                help_cost !== undefined && `help at ${help_cost} a die`,
                hinder_cost !== undefined && `hinder at ${hinder_cost} a die`,
              ]
                .filter(Boolean)
                .join(", or ")}
            </span>
            <div class="moves">
              <MoveButton
                action="answer-intervention"
                on={{ god_id, stance: "help" }}
                label="Help"
                isChecked
              />
              <MoveButton
                action="answer-intervention"
                on={{ god_id, stance: "hinder" }}
                label="Hinder"
                isChecked
              />
              <MoveButton action="pass-intervention" on={{ god_id }} />
            </div>
          </li>
        ))}
      </ul>
      <Blocked actions={["spring-flaw"]} />
      <Moves also={["close-intervention"]} />
    </section>
  );
}
