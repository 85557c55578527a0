import type { Schemas } from "@theurgy/client";

import { Moves } from "../moves/Moves";
import { useTable } from "../table/context";
import { useOdds } from "../table/useOdds";
import { dice } from "../format";
import { heroName } from "./pantheon";
import { Chance, PoolParts } from "./Pool";

export function Contest({ contest }: { contest: Schemas["EnemyGodsContest"] }) {
  const { table, seat } = useTable<"enemy-gods">();
  const [hero_id = "", opponent_id = ""] = contest.sides.map((side) => side.hero_id);
  const isJoined = contest.sides.every((side) => side.committed);
  const odds = useOdds(isJoined, (options) =>
    isJoined ? seat.odds("contest", { hero_id, opponent_id }, options) : undefined,
  );
  const title = `${heroName(table, hero_id)} against ${heroName(table, opponent_id)}`;
  return (
    <section class="happening" aria-label={title}>
      <p class="eyebrow">
        A {contest.kind} contest{contest.rounds > 0 && `, after round ${contest.rounds}`}
      </p>
      <h2>{title}</h2>
      <div class="contest-sides">
        {contest.sides.map((side, nth) => (
          <div key={side.hero_id}>
            <h3>{heroName(table, side.hero_id)}</h3>
            {side.dice !== undefined && <p>{dice(side.dice)} left</p>}
            {side.committed ? (
              <PoolParts parts={side.committed} />
            ) : (
              <p>Has yet to commit a pool.</p>
            )}
            {odds && (
              <Chance
                of="to win"
                probability={(nth ? odds.opponent : odds.hero).chance.probability}
              />
            )}
            <Moves on={{ hero_id: side.hero_id }} main={["commit-pool"]} also={["inspire"]} />
          </div>
        ))}
      </div>
      <Moves
        on={{ contest_id: contest.id }}
        main={["roll-contest-round"]}
        also={["call-off-contest"]}
      />
    </section>
  );
}
