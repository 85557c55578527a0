import type { Schemas } from "@theurgy/client";

import { Moves } from "../moves/Moves";
import { Blocked } from "../table/Blocked";
import { useTable } from "../table/context";
import { dice, duration, nameIn } from "../format";

export function Afflictions({ hero }: { hero: Schemas["EnemyGodsHeroView"] }) {
  const { gods } = useTable<"enemy-gods">().table;
  const isMortal = hero.patron_id && hero.status === "alive" && !hero.is_protected;
  const ills = [
    hero.knocked_out && "Knocked out",
    hero.flaw_active && "In the grip of their Flaw",
    ...hero.wounds.map((each) => `Wound: ${each.name} (−${each.penalty})`),
    ...hero.fires.map((each) => `On fire: ${each.name} (${dice(each.dice)})`),
    ...hero.poisons.map(({ name, penalty, seconds_left }) => {
      const left = seconds_left ? `${duration(seconds_left)} left` : "its deadline has come";
      return `Poison: ${name} (${penalty ? `−${penalty}, ` : ""}${left})`;
    }),
  ].filter(Boolean);
  return (
    <ul class="lines ills">
      {ills.map((ill, nth) => (
        <li key={nth}>{ill}</li>
      ))}
      {hero.curses.map((curse) => (
        <li key={curse.id}>
          Cursed by {nameIn(gods, curse.god_id)}: <bdi>{curse.doom}</bdi> (strength {curse.strength}
          , or {curse.atonement} Hubris to atone)
          <Blocked on={{ curse_id: curse.id }} />
          <Moves on={{ curse_id: curse.id }} also={["atone", "lift-curse", "forgive"]} more />
        </li>
      ))}
      {isMortal && <li class="unprotected">No patron's dice stand between them and death</li>}
    </ul>
  );
}
