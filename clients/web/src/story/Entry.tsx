import type { TableEvent } from "@theurgy/client";

import { Dice } from "../components/Dice";
import { Tally } from "../divine-right/Tally";
import { MarkButton } from "../enemy-gods/MarkButton";
import { PoolParts } from "../enemy-gods/Pool";
import { MoveButton } from "../moves/Moves";
import { useTable } from "../table/context";
import { actsAsGm } from "../table/seating";
import { type Passage, proseIdOf } from "./passages";

const CHAPTERS =
  /^(session_(started|ended)|scene_started|story_ended|final_scene_opened|dilemma_resolved)$/;
const MOST_UNFOLDED_CHARS = 240;
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });

interface Props {
  passage: Passage;
  isTimed: boolean;
  isUndone: boolean;
  isNew: boolean;
}

export function Entry({ passage, isTimed, isUndone, isNew }: Props) {
  const { event, prose, revision } = passage;
  const { roll, at, type } = event;
  // Corrected words stand in the place of the old.
  const edits = type === "narration_corrected" ? [] : (event.edits ?? []);
  const secrecy = secrecyOf(event);
  const looks = [
    CHAPTERS.test(type) && "chapter",
    type === "said" && "speech",
    secrecy === "Whisper" && "whisper",
    roll && "rolled",
    isUndone && "undone",
    isNew && "new",
  ];
  return (
    <li class={looks.filter(Boolean).join(" ")}>
      {isTimed && <time dateTime={at}>{clock.format(new Date(at))}</time>}
      <p dir="auto">
        <span class="summary">{event.headline}</span>
        {[secrecy, revision, isUndone && "Undone"].filter(Boolean).map((tag) => (
          <span key={tag} class="tag">
            {tag}
          </span>
        ))}
      </p>
      {prose && !edits.some((edit) => edit.includes(prose)) && (
        <blockquote dir="auto">{prose}</blockquote>
      )}
      {edits.length > 0 && <Edits sentences={edits} />}
      {"verdict" in event && event.verdict && <Tally tally={event.verdict.tally} />}
      {roll && "pool" in event && event.pool && <PoolParts parts={event.pool} />}
      {roll && <Dice roll={roll} />}
      {!isUndone && revision !== "Withdrawn" && <EntryMoves event={event} />}
    </li>
  );
}

function Edits({ sentences }: { sentences: string[] }) {
  const list = (
    <ul class="changes">
      {sentences.map((sentence, nth) => (
        <li key={nth}>{sentence}</li>
      ))}
    </ul>
  );
  if (sentences.join("").length <= MOST_UNFOLDED_CHARS) return list;
  return (
    <details>
      <summary>What changed</summary>
      {list}
    </details>
  );
}

function secrecyOf({ audience, speech_id, type }: TableEvent): string | undefined {
  if (!audience) return undefined;
  if (speech_id) return "Whisper";
  return type === "notes_written" ? "GM only" : "Secret";
}

function EntryMoves({ event }: { event: TableEvent }) {
  const { table } = useTable();
  const { roll, type, speaker_seat_id } = event;
  const id = proseIdOf(event);
  if (roll) {
    return (
      <div class="moves">
        <MarkButton event={event} />
        <MoveButton action="reveal-roll" on={{ roll_id: roll.id }} look="small" />
      </div>
    );
  }
  if (!id) return null;
  if (type !== "said")
    return <MoveButton action="correct-narration" on={{ sacrifice_id: id }} look="inline" />;
  if (speaker_seat_id !== table.you.id && !actsAsGm(table)) return null;
  const button = { on: { speech_id: id }, isUnlisted: true, look: "inline" } as const;
  return (
    <>
      <MoveButton action="correct-speech" {...button} />
      <MoveButton action="withdraw-speech" {...button} />
    </>
  );
}
