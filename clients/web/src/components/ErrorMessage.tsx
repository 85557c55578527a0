import { ProblemError } from "@theurgy/client";

import { errorText } from "../service";
import { humanize } from "../format";

/** Why a request failed, with fields called what the form calls them. */
export function ErrorMessage({ error }: { error: unknown }) {
  if (error === undefined) return null;
  const fields = error instanceof ProblemError ? error.errors : [];
  const lines = fields.map(({ field, detail }) => {
    const name = field.split(".").findLast((part) => Number.isNaN(Number(part))) ?? field;
    return `${humanize(name.replace(/_ids?$/, ""))}: ${detail}`;
  });
  return (
    <p class="error-message" role="alert">
      {lines.join(" ") || errorText(error)}
    </p>
  );
}
