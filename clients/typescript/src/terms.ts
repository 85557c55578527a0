import type { LegalAction } from "./types.js";

/** What a move costs and warns of, from its full entry. With none, one click may make it. */
export function termsOf({ terms = [] }: LegalAction): string[] {
  return terms.filter(({ kind }) => kind === "price" || kind === "warning").map(({ text }) => text);
}
