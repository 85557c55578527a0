import type { Schemas } from "@theurgy/client";

import { MoveButton, Moves } from "../moves/Moves";
import { Countdown } from "../pieces/Countdown";
import { useTable } from "../table/context";
import { useOdds } from "../table/useOdds";
import { nameIn } from "../words";
import { emblemOf, heroName } from "./pantheon";
import { PoolOdds } from "./Pool";

/** An Intervention that is waiting for the other Gods' answers. */
export function Window({ miracle }: { miracle: Schemas["EnemyGodsWindow"] }) {
  const { table, seat } = useTable<"enemy-gods">();
  const odds = useOdds(miracle.id, (options) => seat.odds("intervention", {}, options));
  const target = miracle.hero_id && heroName(table, miracle.hero_id);
  const deed =
    miracle.kind === "killing"
      ? `moves to kill ${target ?? ""}`
      : `works a ${miracle.kind} miracle${target ? ` on ${target}` : ""}`;
  return (
    <section
      class="happening window"
      style={emblemOf(table, miracle.god_id).style}
      aria-label="Open window"
    >
      <div>
        <p class="eyebrow">
          The window is open <Countdown to={miracle.deadline} />
        </p>
        <h2>
          <bdi>{nameIn(table.gods, miracle.god_id)}</bdi> {deed}
        </h2>
        {miracle.text && <blockquote dir="auto">{miracle.text}</blockquote>}
      </div>
      {odds && <PoolOdds odds={odds} />}
      <ul class="ballots">
        {miracle.can_answer.map(({ god_id, help_cost, hinder_cost }) => (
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
