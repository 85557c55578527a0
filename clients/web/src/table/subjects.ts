import type { Table } from "@theurgy/client";

/** The Gods, Heroes, places and characters on the table. */
export function subjectsIn(table: Table): { id: string; name: string }[] {
  if ("characters" in table) return table.characters;
  return [...table.gods, ...table.heroes, ...table.npcs, ...table.places];
}
