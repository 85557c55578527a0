import type { LegalAction } from "./types.js";

/** What to tell a player before a move, from its full entry. With none, one click may make it. */
export function termsOf({ price, warning, irreversible }: LegalAction): string[] {
  const terms = [price?.text, warning, irreversible ? "This cannot be undone." : undefined];
  return terms.filter((each) => each !== undefined);
}
