import type { Table } from "@theurgy/client";

interface Named {
  id: string;
  name: string;
}

/** The Gods, Heroes, places and characters on the table. */
export function subjectsIn(table: Table): Named[] {
  if ("characters" in table) return table.characters;
  return [...table.gods, ...table.heroes, ...table.npcs, ...table.places];
}

const LISTS: Record<string, string[]> = {
  seat: ["seats"],
  god: ["gods"],
  hero: ["heroes", "npcs"],
  place: ["places"],
  character: ["characters"],
};

/** The view as it is shown, with the service's labels for those who share a name. */
export function withNamesakes(view: Table): Table {
  const { namesakes } = view;
  if (!namesakes) return view;
  const labels = new Map(namesakes.map(({ kind, id, label }) => [`${kind} ${id}`, label]));
  const labelled = <T extends Named>(kind: string, thing: T) => ({
    ...thing,
    name: labels.get(`${kind} ${thing.id}`) ?? thing.name,
  });
  const lists = { ...view } as unknown as Record<string, Named[] | undefined>;
  for (const [kind, keys] of Object.entries(LISTS)) {
    for (const key of keys) lists[key] &&= lists[key].map((thing) => labelled(kind, thing));
  }
  return { ...view, ...lists, you: labelled("seat", view.you) };
}
