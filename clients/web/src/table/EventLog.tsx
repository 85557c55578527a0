import type { TableEvent } from "@theurgy/client";

import { MoveButton } from "../moves/Moves";
import { Dice } from "../components/Dice";
import { ErrorMessage } from "../components/ErrorMessage";
import { useSubmit } from "../useSubmit";
import { useTable } from "./context";
import type { TableSession } from "./TableSession";

const CHAPTERS =
  /^(session_(started|ended)|scene_started|story_ended|final_scene_opened|dilemma_resolved)$/;
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });

const minuteOf = (event?: TableEvent) => event?.at.slice(0, "2000-01-01T00:00".length);

/** The log, newest first, so that what just happened is always in sight. */
export function EventLog({ session }: { session: TableSession }) {
  const { events, undone } = useTable();
  const { attempt, busy, error } = useSubmit();
  const news = events.filter((event) => event.version > session.openedAtVersion).slice(-10);
  return (
    <aside class="event-log" aria-label="Story" tabIndex={0}>
      <h2>The story so far</h2>
      <ol reversed>
        {events.toReversed().map((event, nth, all) => (
          <Entry
            key={event.id}
            event={event}
            isTimed={minuteOf(event) !== minuteOf(all[nth - 1])}
            isUndone={undone.has(event.version)}
            isNew={event.version > session.openedAtVersion}
          />
        ))}
      </ol>
      {session.hasEarlier && (
        <button
          class="small"
          aria-disabled={busy}
          onClick={() => attempt("", () => session.loadEarlier())}
        >
          Show earlier
        </button>
      )}
      <ErrorMessage error={error} />
      <div class="visually-hidden" role="log" aria-label="New events">
        {news.map((event) => (
          <p key={event.id}>{event.summary}</p>
        ))}
      </div>
    </aside>
  );
}

interface EntryProps {
  event: TableEvent;
  isTimed: boolean;
  isUndone: boolean;
  isNew: boolean;
}

function Entry({ event, isTimed, isUndone, isNew }: EntryProps) {
  const { roll, summary, audience, at, type } = event;
  const text = narrationOf(event);
  const looks = [
    CHAPTERS.test(type) && "chapter",
    roll && "rolled",
    isUndone && "undone",
    isNew && "new",
  ];
  return (
    <li class={looks.filter(Boolean).join(" ")}>
      {isTimed && <time dateTime={at}>{clock.format(new Date(at))}</time>}
      <p dir="auto">
        <span class="summary">{text ? withoutExcerpt(summary, text) : summary}</span>
        {audience && <span class="tag">Secret</span>}
        {isUndone && <span class="tag">Undone</span>}
      </p>
      {text && <blockquote dir="auto">{text}</blockquote>}
      {roll && <Dice roll={roll} />}
      {roll && !isUndone && (
        <div class="moves">
          <MoveButton action="mark-moment" on={{ roll_id: roll.id }} look="small" />
          <MoveButton action="reveal-roll" on={{ roll_id: roll.id }} look="small" />
        </div>
      )}
    </li>
  );
}

/** What a person wrote for this event. */
function narrationOf(event: TableEvent): string | undefined {
  if (event.text) return event.text;
  if ("intervention" in event) return event.intervention?.text;
  if ("moment" in event) return event.moment?.note;
  if ("threat" in event) return event.threat?.text;
  return "vote" in event ? event.vote?.text : undefined;
}

/** A summary may end by quoting the start of the text, which the entry shows in full. */
function withoutExcerpt(summary: string, text: string): string {
  const flat = text.trim().replace(/\s+/g, " ");
  const quoted = [...summary.matchAll(/: /g)].find(({ index }) =>
    flat.startsWith(summary.slice(index + 2).replace(/^["“]|(…|\.\.\.)?["”]?$/g, "")),
  );
  return summary.slice(0, quoted?.index);
}

/** On a phone, where the story is out of sight: the last action's roll, or its last event. */
export function LatestEvent() {
  const { events } = useTable();
  const last = events.at(-1);
  const event = events.findLast((each) => each.version === last?.version && each.roll) ?? last;
  if (!event) return null;
  return (
    <div key={event.id} class="latest new">
      <p dir="auto">{event.summary}</p>
      {event.roll && <Dice roll={event.roll} />}
    </div>
  );
}
