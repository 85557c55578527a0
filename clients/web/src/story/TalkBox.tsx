import { useState } from "preact/hooks";

import { ErrorMessage } from "../components/ErrorMessage";
import { listed, nameIn } from "../format";
import { Fields } from "../moves/Field";
import { withLabels } from "../moves/labels";
import { MoveButton } from "../moves/Moves";
import { useOffers } from "../moves/useOffers";
import { useSessionState } from "../storage";
import { useTable } from "../table/context";
import { HostSeesAll } from "../table/HostSeesAll";
import { subjectsIn } from "../table/subjects";
import { useSubmit } from "../useSubmit";

/** Kept in sessionStorage together, so that a reload cannot turn a whisper into open speech. */
interface Draft {
  text?: string;
  as_id?: string;
  to_seat_ids?: string[];
}

export function TalkBox() {
  const { table, perform } = useTable();
  const [draft = {}, save] = useSessionState<Draft>(`talk ${table.table_id} ${table.you.id}`);
  const [isChoosing, setChoosing] = useState(false);
  const { attempt, busy, error } = useSubmit({
    intent: "say",
    onLanded: ({ body = "{}" }) => {
      const said = (JSON.parse(body) as Draft).text ?? "";
      save((now) => ({ ...now, text: now?.text?.replace(said, "").trimStart() }));
    },
  });
  const voices = useOffers("say", undefined, isChoosing);
  if (!table.legal_actions.some(({ action }) => action === "say")) return null;

  const { text = "", as_id = "", to_seat_ids = [] } = draft;
  const isWhisper = to_seat_ids.length > 0;
  const speaker = as_id ? nameIn(subjectsIn(table), as_id, "someone who is gone") : "yourself";
  const hearers = to_seat_ids.map((id) => nameIn(table.seats, id, "someone who has left"));
  const choices = voices.offers?.[0]?.inputs.filter((input) => input.choices?.length) ?? [];

  function send(event: Event) {
    event.preventDefault();
    if (!text.trim() || busy) return;
    // A hearer who has left is still named, so the whisper is refused and does not go to all.
    const body = { text, ...(as_id && { as_id }), ...(isWhisper && { to_seat_ids }) };
    save({ ...draft, text: "" });
    attempt(() =>
      perform("say", body, { intent: "say" }).catch((failure: unknown) => {
        save((now) => ({ ...now, text: [text, now?.text].filter(Boolean).join("\n") }));
        throw failure;
      }),
    );
  }

  return (
    <form class={isWhisper ? "talk whisper" : "talk"} aria-label="Talk" onSubmit={send}>
      <textarea
        aria-label="What you say"
        placeholder={isWhisper ? "Whisper something…" : "Say something…"}
        rows={2}
        dir="auto"
        value={text}
        onInput={(event) => save({ ...draft, text: event.currentTarget.value })}
        onKeyDown={(event) => {
          if (event.key === "Enter" && !event.shiftKey && !event.isComposing) send(event);
        }}
      />
      <details onToggle={(event) => setChoosing(event.currentTarget.open)}>
        <summary>
          As {speaker}, {isWhisper ? `whispering to ${listed(hearers)}` : "to everyone"}
        </summary>
        <Fields
          inputs={choices.map((input) => withLabels("say", input))}
          values={{ as_id, to_seat_ids }}
          onChange={(values) => save({ ...draft, ...values })}
        />
        {(as_id || isWhisper) && (
          <button type="button" class="inline" onClick={() => save({ text })}>
            Speak as yourself, to everyone
          </button>
        )}
        <ErrorMessage error={voices.error} />
      </details>
      {isWhisper && <HostSeesAll />}
      <div class="moves">
        <button type="submit" class="main small" data-action="say" aria-disabled={busy}>
          {isWhisper ? "Whisper" : "Say"}
        </button>
        <MoveButton action="roll-dice" look="small" />
      </div>
      <ErrorMessage error={error} />
    </form>
  );
}
