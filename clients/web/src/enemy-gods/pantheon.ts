import type { Table } from "@theurgy/client";

import { nameIn } from "../format";
import { playerOf } from "../table/seating";

type EnemyGodsTable = Table<"enemy-gods">;

const HUES = [32, 200, 135, 290, 355, 55, 240, 170];

/** A God's colour and star, which mark all that is theirs. */
export function emblemOf(table: EnemyGodsTable, godId: string | undefined) {
  const nth = table.gods.findIndex((god) => god.id === godId);
  const style =
    nth < 0 ? { "--hue": 250, "--vivid": "8%" } : { "--hue": HUES[nth % HUES.length] ?? 0 };
  return { style, rays: [7, 6, 4, 9, 5][nth % 5] ?? 4 };
}

export function heroName(table: EnemyGodsTable, id: string | undefined): string {
  return nameIn([...table.heroes, ...table.npcs], id);
}

export function holderOf(table: EnemyGodsTable, { seat_id }: { seat_id?: string }): string {
  return playerOf(table, seat_id, table.you.role === "gm" ? "You" : table.has_gm ? "GM" : "Nobody");
}
