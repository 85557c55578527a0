import type { ComponentChildren } from "preact";

import { ErrorMessage } from "../components/ErrorMessage";

interface Props {
  verb: string;
  state: { busy: boolean; error: unknown };
  onSubmit: () => void;
  children: ComponentChildren;
}

export function Form({ verb, state, onSubmit, children }: Props) {
  function submit(event: Event) {
    event.preventDefault();
    onSubmit();
  }
  return (
    <form onSubmit={submit}>
      {children}
      <ErrorMessage error={state.error} />
      <footer>
        <button type="submit" class="main" aria-disabled={state.busy}>
          {verb}
        </button>
      </footer>
    </form>
  );
}
