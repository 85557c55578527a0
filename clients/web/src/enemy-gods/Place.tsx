import type { Schemas } from "@theurgy/client";

import { Notes } from "../components/Notes";
import { MoveButton, Moves } from "../moves/Moves";
import { Blocked } from "../table/Blocked";
import { useTable } from "../table/context";
import { dice, nameIn } from "../format";
import { emblemOf } from "./pantheon";

export function Place({ place }: { place: Schemas["EnemyGodsPlace"] }) {
  const { table } = useTable<"enemy-gods">();
  const here = [...table.heroes, ...table.npcs].filter(
    (each) => each.place_id === place.id && each.status === "alive",
  );
  const on = { place_id: place.id };
  return (
    <article class="card place" aria-label={place.name}>
      <h3 dir="auto">{place.name}</h3>
      <p>{here.map((each) => each.name).join(", ") || "Nobody is here."}</p>
      {table.shrines
        .filter((shrine) => shrine.place_id === place.id)
        .map((shrine) => (
          <Shrine key={shrine.id} shrine={shrine} />
        ))}
      <Blocked on={on} />
      <Notes on={place} />
      <div class="moves">
        <MoveButton action="move-hero" on={on} label="Move a Hero here" look="small" />
        <MoveButton action="build-shrine" on={on} look="small" />
        <Moves on={on} more={["write-notes", "rename-place", "remove-place"]} />
      </div>
    </article>
  );
}

function Shrine({ shrine }: { shrine: Schemas["EnemyGodsShrine"] }) {
  const { table } = useTable<"enemy-gods">();
  const { id, name, god_id, temple, unspent_dice } = shrine;
  const kind = `${temple ? "Temple" : "Shrine"} of ${nameIn(table.gods, god_id)}`;
  const on = { shrine_id: id };
  const button = { on, about: name ?? kind, look: "inline" } as const;
  return (
    <p class="notice" style={emblemOf(table, god_id).style}>
      <span>{name ? `${name}, a ${kind}` : kind}</span>{" "}
      {unspent_dice && <small>{dice(unspent_dice)} for when a Hero returns </small>}
      <MoveButton action="build-temple" on={on} look="small" />
      <MoveButton action="correct-shrine" label="Edit" {...button} />
      <MoveButton action="remove-shrine" label="Remove" {...button} />
    </p>
  );
}
