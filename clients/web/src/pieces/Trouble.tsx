import { ProblemError } from "@theurgy/client";

import { inWords } from "../service";
import { spelt } from "../words";

/** Why a request failed, with fields called what the form calls them. */
export function Trouble({ error }: { error: unknown }) {
  if (error === undefined) return null;
  const fields = error instanceof ProblemError ? error.errors : [];
  const lines = fields.map(({ field, detail }) => {
    const name = field.split(".").findLast((part) => Number.isNaN(Number(part))) ?? field;
    return `${spelt(name.replace(/_ids?$/, ""))}: ${detail}`;
  });
  return (
    <p class="trouble" role="alert">
      {lines.join(" ") || inWords(error)}
    </p>
  );
}
