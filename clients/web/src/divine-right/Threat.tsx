import type { Schemas } from "@theurgy/client";

import { Moves } from "../moves/Moves";
import { Blocked } from "../table/Blocked";

export function Threat({ threat }: { threat: Schemas["DivineRightThreat"] }) {
  return (
    <section class="happening threat" aria-label="Threat">
      <h2>A threat looms: +{threat.points}</h2>
      <p class="prose" dir="auto">
        {threat.text || "If nobody makes a sacrifice, the Total will rise."}
      </p>
      <Blocked actions={["carry-out-threat"]} />
      <Moves main={["carry-out-threat"]} also={["withdraw-threat"]} />
    </section>
  );
}
