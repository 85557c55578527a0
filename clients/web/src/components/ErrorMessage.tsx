import { ProblemError, UnreachableError } from "@theurgy/client";

export function ErrorMessage({ error }: { error: unknown }) {
  if (error === undefined) return null;
  return (
    <p class="error-message" role="alert">
      {wordsFor(error)}
    </p>
  );
}

function wordsFor(error: unknown): string {
  if (error instanceof UnreachableError || (error instanceof ProblemError && error.status >= 500)) {
    return "The table cannot be reached. Check your connection and try again: it will not count twice.";
  }
  if (error instanceof ProblemError) return error.playerMessage;
  return error instanceof Error ? error.message : String(error);
}
