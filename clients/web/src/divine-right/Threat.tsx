import type { Schemas } from "@theurgy/client";

import { MoveButton } from "../moves/Moves";
import { Blocked } from "../table/Blocked";

export function Threat({ threat }: { threat: Schemas["DivineRightThreat"] }) {
  return (
    <section class="happening threat" aria-label="Threat">
      <h2>A threat looms: +{threat.points}</h2>
      <p class="prose" dir="auto">
        {threat.text || "If nobody makes a sacrifice, the Total will rise."}
      </p>
      <Blocked actions={["carry-out-threat"]} />
      <div class="moves">
        <MoveButton action="carry-out-threat" look="main" isChecked />
        <MoveButton action="withdraw-threat" />
      </div>
    </section>
  );
}
