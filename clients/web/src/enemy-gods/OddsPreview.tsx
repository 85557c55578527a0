import type { OddsQuery } from "@theurgy/client";

import { type FormState, itemsOf } from "../moves/values";
import { useTable } from "../table/context";
import { useOdds } from "../table/useOdds";
import { dice, nameIn } from "../format";
import { PoolOdds } from "./Pool";

type OddsRoute = "roll" | "intervention" | "smiting";

const POOL_FIELDS = [
  "hero_id",
  "tn",
  "base",
  "devotion_god_id",
  "base_dice",
  "bonus_ids",
  "bonus_dice",
  "repartee_points",
];
const INTERVENTION_FIELDS = ["god_id", "hero_id", "size", "spend", "in_sphere"];
const SMITING_FIELDS = ["god_id", "hero_id", "curse_id", "spend"];

/** For each action: the route that gives its odds, and the fields of its query. */
const ODDS_QUERIES: Record<string, [OddsRoute, string[]]> = {
  roll: ["roll", POOL_FIELDS],
  "commit-pool": ["roll", POOL_FIELDS],
  intervene: ["intervention", INTERVENTION_FIELDS],
  kill: ["intervention", INTERVENTION_FIELDS],
  smite: ["smiting", SMITING_FIELDS],
  "lift-curse": ["smiting", SMITING_FIELDS],
};

export function OddsPreview({ action, values }: FormState) {
  const { seat } = useTable<"enemy-gods">();
  const [route, names = []] = ODDS_QUERIES[action] ?? [];
  const known: Record<string, unknown> = {
    ...values,
    bonus_ids: itemsOf(values.bonus_ids),
    ...(action === "kill" && { size: "killing" }),
  };
  const query = Object.fromEntries(names.map((name) => [name, known[name] || undefined]));
  const odds = useOdds(
    query,
    (options) => route && seat.odds(route, query as OddsQuery<"enemy-gods", OddsRoute>, options),
  );
  if (action === "end-story") return <Owed />;
  return <div aria-live="polite">{odds && <PoolOdds odds={odds} />}</div>;
}

function Owed() {
  const { seat, table } = useTable<"enemy-gods">();
  const owed = useOdds("payout", (options) => seat.odds("payout", {}, options))?.gods;
  if (!owed) return null;
  const due = owed.filter(({ odds }) => odds.dice > 0);
  return (
    <ul class="forecast lines">
      {due.map(({ god_id, odds, expected_earnings }) => (
        <li key={god_id}>
          <b>{nameIn(table.gods, god_id)}</b> will roll {dice(odds.dice)}, and earn{" "}
          {expected_earnings} on average
        </li>
      ))}
      {!due.length && <li>No Defining Moment is waiting, so no God will earn dice.</li>}
    </ul>
  );
}
