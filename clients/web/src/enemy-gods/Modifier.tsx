import type { Schemas } from "@theurgy/client";

import { signed } from "../format";

/** The GM's modifier that waits for a Hero's or a God's next roll. */
export function Modifier({ modifier }: { modifier?: Schemas["EnemyGodsModifier"] }) {
  if (!modifier) return null;
  return (
    <p class="notice">
      {signed(modifier.dice)} on the next roll: <bdi>{modifier.reason}</bdi>
    </p>
  );
}
