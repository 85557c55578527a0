import type { Schemas } from "@theurgy/client";

import { MoveButton } from "../moves/Moves";
import { useTable } from "../table/context";
import { nameIn } from "../format";
import { emblemOf } from "./pantheon";

export function Place({ place }: { place: Schemas["EnemyGodsPlace"] }) {
  const { table } = useTable<"enemy-gods">();
  const here = [...table.heroes, ...table.npcs].filter((each) => each.place_id === place.id);
  const on = { place_id: place.id };
  return (
    <article class="card place" aria-label={place.name}>
      <h3 dir="auto">{place.name}</h3>
      <p>{here.map((each) => each.name).join(", ") || "Nobody is here."}</p>
      {table.shrines
        .filter((shrine) => shrine.place_id === place.id)
        .map((shrine) => (
          <p key={shrine.id} class="notice" style={emblemOf(table, shrine.god_id).style}>
            {shrine.temple ? "Temple" : "Shrine"} of {nameIn(table.gods, shrine.god_id)}{" "}
            <MoveButton action="build-temple" on={{ shrine_id: shrine.id }} look="small" />
          </p>
        ))}
      <div class="moves">
        <MoveButton action="move-hero" on={on} label="Move a Hero here" look="small" />
        <MoveButton action="build-shrine" on={on} look="small" />
      </div>
    </article>
  );
}
