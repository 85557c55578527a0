import { useState } from "preact/hooks";

import { ErrorMessage } from "../components/ErrorMessage";
import { useMove } from "../connection/state";
import { listed, nameIn } from "../format";
import { Fields } from "../moves/Field";
import { MoveButton } from "../moves/Moves";
import { useOffers } from "../moves/useOffers";
import { itemsOf } from "../moves/values";
import { useTable } from "../table/context";
import { HostSeesAll } from "../table/HostSeesAll";
import { subjectsIn } from "../table/subjects";
import { afterSpeech } from "./speech";

export function TalkBox() {
  const { table, session } = useTable();
  const move = useMove("say", session.moves);
  const [isChoosing, setChoosing] = useState(false);
  const voices = useOffers("say", undefined, isChoosing);
  if (!table.legal_actions.some(({ action }) => action === "say")) return null;

  const { values = {}, sent } = move;
  // While a line is on its way, the box is free for the next.
  const sending = move.busy ? sent : undefined;
  const {
    text = "",
    as_id = "",
    to_seat_ids = "",
  } = sending ? afterSpeech(values, sending) : values;
  const type = (typed: string) =>
    move.edit({ ...values, text: sending ? `${sending.text ?? ""}\n${typed}` : typed });
  const isWhisper = itemsOf(to_seat_ids).length > 0;
  const speaker = as_id ? nameIn(subjectsIn(table), as_id, "someone who is gone") : "yourself";
  const hearers = itemsOf(to_seat_ids).map((id) => nameIn(table.seats, id, "someone who has left"));
  const choices =
    voices.offers?.[0]?.inputs.filter((input) => input.choices && !input.pinned) ?? [];

  function send(event: Event) {
    event.preventDefault();
    // A hearer who has left is still named, so the whisper is refused and does not go to all.
    const voice = { ...(as_id && { as_id }), ...(isWhisper && { to_seat_ids }) };
    if (text.trim()) void session.send(move, "say", { text, ...voice });
  }

  return (
    <form class={isWhisper ? "talk whisper" : "talk"} aria-label="Talk" onSubmit={send}>
      <textarea
        aria-label="What you say"
        placeholder={isWhisper ? "Whisper something…" : "Say something…"}
        rows={2}
        dir="auto"
        value={text}
        onInput={(event) => type(event.currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key === "Enter" && !event.shiftKey) send(event);
        }}
      />
      <details onToggle={(event) => setChoosing(event.currentTarget.open)}>
        <summary>
          As {speaker}, {isWhisper ? `whispering to ${listed(hearers)}` : "to everyone"}
        </summary>
        <Fields inputs={choices} values={values} onChange={(next) => move.edit(next)} />
        {(as_id || isWhisper) && (
          <button
            type="button"
            class="inline"
            onClick={() => move.edit({ text: values.text ?? "" })}
          >
            Speak as yourself, to everyone
          </button>
        )}
        <ErrorMessage error={voices.error} />
      </details>
      {isWhisper && <HostSeesAll />}
      <div class="moves">
        <button type="submit" class="main small" data-action="say" aria-disabled={move.busy}>
          {isWhisper ? "Whisper" : "Say"}
        </button>
        <MoveButton action="roll-dice" look="small" />
      </div>
      <ErrorMessage error={move.error} />
    </form>
  );
}
