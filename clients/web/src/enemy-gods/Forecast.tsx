import type { OddsQuery } from "@theurgy/client";

import type { Forecast as AnyForecast } from "../moves/MoveForm";
import { useTable } from "../table/context";
import { useOdds } from "../table/useOdds";
import { dice, nameIn } from "../words";
import { PoolOdds } from "./Pool";

type Question = "roll" | "intervention" | "smiting";

const POOL = [
  "hero_id",
  "tn",
  "base",
  "devotion_god_id",
  "base_dice",
  "bonus_ids",
  "bonus_dice",
  "repartee_points",
];
const MIRACLE = ["god_id", "hero_id", "size", "spend", "in_sphere"];
const WRATH = ["god_id", "hero_id", "curse_id", "spend"];

/** For each action: the question that gives its odds, and the fields that the question takes. */
const QUESTIONS: Record<string, [Question, string[]]> = {
  roll: ["roll", POOL],
  "commit-pool": ["roll", POOL],
  intervene: ["intervention", MIRACLE],
  kill: ["intervention", MIRACLE],
  smite: ["smiting", WRATH],
  "lift-curse": ["smiting", WRATH],
};

export const Forecast: AnyForecast = ({ action, body }) => {
  const { seat } = useTable<"enemy-gods">();
  const [question, names = []] = QUESTIONS[action] ?? [];
  const known: Record<string, unknown> = {
    ...body,
    in_sphere: body.reach === "in_sphere",
    ...(action === "kill" && { size: "killing" }),
  };
  const query = Object.fromEntries(names.map((name) => [name, known[name]]));
  const odds = useOdds(
    query,
    (options) =>
      question && seat.odds(question, query as OddsQuery<"enemy-gods", Question>, options),
  );
  if (action === "end-story") return <Owed />;
  return <div aria-live="polite">{odds && <PoolOdds odds={odds} />}</div>;
};

function Owed() {
  const { seat, table } = useTable<"enemy-gods">();
  const owed = useOdds("payout", (options) => seat.odds("payout", {}, options))?.gods;
  if (!owed) return null;
  const due = owed.filter(({ odds }) => odds.dice > 0);
  return (
    <ul class="forecast lines">
      {due.map(({ god_id, odds }) => (
        <li key={god_id}>
          <b>{nameIn(table.gods, god_id)}</b> will roll {dice(odds.dice)}, and earn{" "}
          {odds.expected_successes} on average
        </li>
      ))}
      {!due.length && <li>No Defining Moment is waiting, so no God will earn dice.</li>}
    </ul>
  );
}
