export function pluralize(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

export const dice = (count: number) => pluralize(count, "die", "dice");
export const successes = (count: number) => pluralize(count, "success", "successes");
export const signed = (count: number) => (count < 0 ? `−${-count}` : `+${count}`);

const list = new Intl.ListFormat("en");
export const listed = (words: string[]) => list.format(words);

/** `out_of_play` reads "Out of play". */
export function humanize(name: string): string {
  const words = name.replace(/[_-]/g, " ").replace(/\b(tn|gm|npc)\b/g, (w) => w.toUpperCase());
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function duration(seconds: number): string {
  const days = Math.floor(seconds / 86_400);
  const parts = {
    [days === 1 ? "day" : "days"]: days,
    h: Math.floor(seconds / 3600) % 24,
    min: Math.floor(seconds / 60) % 60,
    s: seconds % 60,
  };
  return Object.entries(parts)
    .flatMap(([unit, count]) => (count ? `${count} ${unit}` : []))
    .join(" ");
}

/** Rounding must not make a long shot look impossible, or a near thing certain. */
export function percent(probability: number): string {
  if (probability > 0 && probability < 0.01) return "under 1%";
  if (probability > 0.99 && probability < 1) return "over 99%";
  return `${Math.round(probability * 100)}%`;
}

export function nameIn(
  things: { id: string; name: string }[],
  id?: string,
  otherwise = "someone",
): string {
  return things.find((each) => each.id === id)?.name ?? otherwise;
}
