import type { Schemas } from "@theurgy/client";

import { Countdown } from "../components/Countdown";
import { useTable } from "../table/context";
import type { FormState } from "../moves/values";
import { useOdds } from "../table/useOdds";
import { nameIn } from "../format";
import { heroName } from "./pantheon";
import { PoolOdds, PoolParts } from "./Pool";

/** The open miracle or contest that a form answers. */
export function Judged({ action, values }: FormState) {
  const { table } = useTable<"enemy-gods">();
  const { intervention, contests } = table;
  const isMeant = (open: { id: string }, named: unknown) => (named ?? open.id) === open.id;
  if (action.endsWith("-intervention") && intervention) {
    return isMeant(intervention, values.intervention_id) ? (
      <div class="judged">
        <Miracle intervention={intervention} Heading="h3" />
      </div>
    ) : null;
  }
  const sides = contests.find(
    (each) =>
      isMeant(each, values.contest_id) &&
      each.sides.some(({ hero_id }) => hero_id === values.hero_id),
  )?.sides;
  const rival = sides?.find(({ hero_id }) => hero_id !== values.hero_id);
  if (action !== "commit-pool" || !rival) return null;
  return (
    <div class="judged">
      <h3>
        Against <bdi>{heroName(table, rival.hero_id)}</bdi>
      </h3>
      {rival.committed ? <PoolParts parts={rival.committed} /> : <p>Has yet to commit a pool.</p>}
    </div>
  );
}

interface MiracleProps {
  intervention: Schemas["EnemyGodsWindow"];
  Heading: "h2" | "h3";
}

/** Who works it, on whom, until when, and its odds. */
export function Miracle({ intervention, Heading }: MiracleProps) {
  const { table, seat } = useTable<"enemy-gods">();
  const odds = useOdds(intervention.id, (options) => seat.odds("intervention", {}, options));
  const target = intervention.hero_id && heroName(table, intervention.hero_id);
  const deed =
    intervention.kind === "killing"
      ? `moves to kill ${target ?? ""}`
      : `works a ${intervention.kind} miracle${target ? ` on ${target}` : ""}`;
  return (
    <>
      <div>
        <p class="eyebrow">
          The window is open <Countdown to={intervention.deadline} />
        </p>
        <Heading>
          <bdi>{nameIn(table.gods, intervention.god_id)}</bdi> {deed}
        </Heading>
        {intervention.text && <blockquote dir="auto">{intervention.text}</blockquote>}
      </div>
      {odds && <PoolOdds odds={odds} />}
    </>
  );
}
