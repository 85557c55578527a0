import { useId, useState } from "preact/hooks";

import { ErrorMessage } from "../components/ErrorMessage";
import { useSubmit } from "../useSubmit";

interface Props {
  label: string;
  help: string;
  verb: string;
  send: (typed: string) => Promise<void>;
}

/** For something pasted, such as an address. */
export function OneLineForm({ label, help, verb, send }: Props) {
  const id = useId();
  const [typed, setTyped] = useState("");
  const { attempt, busy, error } = useSubmit();
  function submit(event: Event) {
    event.preventDefault();
    attempt(() => send(typed.trim()).then(() => setTyped("")));
  }
  return (
    <form onSubmit={submit}>
      <div class="field">
        <label for={id}>{label}</label>
        <small id={`${id}-help`}>{help}</small>
        <div class="one-line">
          <input
            id={id}
            aria-describedby={`${id}-help`}
            autocapitalize="off"
            autocomplete="off"
            spellcheck={false}
            required
            value={typed}
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          />
          <button type="submit" aria-disabled={busy}>
            {verb}
          </button>
        </div>
      </div>
      <ErrorMessage error={error} />
    </form>
  );
}
