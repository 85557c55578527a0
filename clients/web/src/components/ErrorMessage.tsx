import { errorText } from "../wording/refusals";

export function ErrorMessage({ error }: { error: unknown }) {
  if (error === undefined) return null;
  return (
    <p class="error-message" role="alert">
      {errorText(error)}
    </p>
  );
}
