import type { Schemas } from "@theurgy/client";

import { dice, percent, signed, successes } from "../format";

export function PoolParts({ parts }: { parts: Schemas["EnemyGodsPoolPart"][] }) {
  return (
    <ul class="parts">
      {parts.map((part, nth) => (
        <li key={nth} class={part.dice < 0 ? "against" : ""}>
          <b>{signed(part.dice)}</b> <bdi>{part.label}</bdi>
        </li>
      ))}
    </ul>
  );
}

export function Meter({ share }: { share: number }) {
  return (
    <span class="meter" aria-hidden="true">
      <i style={{ width: `${share * 100}%` }} />
    </span>
  );
}

export function Chance({ of, probability }: { of: string; probability: number }) {
  return (
    <p class="chance">
      <Meter share={probability} />
      <b>{percent(probability)}</b> {of}
    </p>
  );
}

export function PoolOdds({ odds }: { odds: Schemas["EnemyGodsRollOdds"] }) {
  const { chance, tn } = odds;
  return (
    <div class="forecast">
      <p>
        <b>{dice(odds.dice)}</b>, for {successes(odds.expected_successes)} on average
      </p>
      <PoolParts parts={odds.pool} />
      {chance && tn !== undefined && (
        <Chance of={`to reach ${successes(tn)}`} probability={chance.probability} />
      )}
    </div>
  );
}
