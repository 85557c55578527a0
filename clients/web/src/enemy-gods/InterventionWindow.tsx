import type { Schemas } from "@theurgy/client";

import { MoveButton, Moves } from "../moves/Moves";
import { Countdown } from "../components/Countdown";
import { useTable } from "../table/context";
import { useOdds } from "../table/useOdds";
import { nameIn } from "../format";
import { emblemOf, heroName } from "./pantheon";
import { PoolOdds } from "./Pool";

/** An Intervention that is waiting for the other Gods' answers. */
export function InterventionWindow({ intervention }: { intervention: Schemas["EnemyGodsWindow"] }) {
  const { table, seat } = useTable<"enemy-gods">();
  const odds = useOdds(intervention.id, (options) => seat.odds("intervention", {}, options));
  const target = intervention.hero_id && heroName(table, intervention.hero_id);
  const deed =
    intervention.kind === "killing"
      ? `moves to kill ${target ?? ""}`
      : `works a ${intervention.kind} miracle${target ? ` on ${target}` : ""}`;
  return (
    <section
      class="happening window"
      style={emblemOf(table, intervention.god_id).style}
      aria-label="Open window"
    >
      <div>
        <p class="eyebrow">
          The window is open <Countdown to={intervention.deadline} />
        </p>
        <h2>
          <bdi>{nameIn(table.gods, intervention.god_id)}</bdi> {deed}
        </h2>
        {intervention.text && <blockquote dir="auto">{intervention.text}</blockquote>}
      </div>
      {odds && <PoolOdds odds={odds} />}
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
              />
              <MoveButton
                action="answer-intervention"
                on={{ god_id, stance: "hinder" }}
                label="Hinder"
              />
              <MoveButton action="pass-intervention" on={{ god_id }} />
            </div>
          </li>
        ))}
      </ul>
      <Moves also={["close-intervention"]} />
    </section>
  );
}
