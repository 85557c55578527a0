import { headline, type TableEvent } from "@theurgy/client";

import { Dice } from "../components/Dice";
import { ErrorMessage } from "../components/ErrorMessage";
import { useTable } from "../table/context";
import type { TableSession } from "../table/TableSession";
import { useSubmit } from "../useSubmit";
import { Entry } from "./Entry";
import { type Passage, passagesOf } from "./passages";
import { TalkBox } from "./TalkBox";

function inOneLine({ event, prose, revision }: Passage): string {
  if (revision === "Withdrawn") return `${headline(event)} (withdrawn)`;
  return prose ? `${headline(event)}: ${prose}` : headline(event);
}

const minuteOf = (event?: TableEvent) => event?.at.slice(0, "2000-01-01T00:00".length);

/** The log, newest first, so that what just happened is always in sight. */
export function EventLog({ session }: { session: TableSession }) {
  const { events, undone } = useTable();
  const { attempt, busy, error } = useSubmit();
  const passages = passagesOf(events, undone);
  const news = passages.filter(({ event }) => event.version > session.openedAtVersion).slice(-10);
  return (
    <aside class="event-log" aria-label="Story" tabIndex={0}>
      <h2>The story so far</h2>
      <TalkBox />
      <ol reversed>
        {passages.toReversed().map((passage, nth, all) => (
          <Entry
            key={passage.event.id}
            passage={passage}
            isTimed={minuteOf(passage.event) !== minuteOf(all[nth - 1]?.event)}
            isUndone={undone.has(passage.event.version)}
            isNew={passage.event.version > session.openedAtVersion}
          />
        ))}
      </ol>
      {session.hasEarlier && (
        <button
          class="small"
          aria-disabled={busy}
          onClick={() => attempt(() => session.loadEarlier())}
        >
          Show earlier
        </button>
      )}
      <ErrorMessage error={error} />
      <div class="visually-hidden" role="log" aria-label="New events">
        {news.map((passage) => (
          <p key={passage.event.id}>{inOneLine(passage)}</p>
        ))}
      </div>
    </aside>
  );
}

/** On a phone, where the story is out of sight: the last action's roll, or its last event. */
export function LatestEvent() {
  const { events, undone } = useTable();
  const passages = passagesOf(events, undone);
  const last = passages.at(-1);
  const passage =
    passages.findLast(({ event }) => event.version === last?.event.version && event.roll) ?? last;
  if (!passage) return null;
  const { event } = passage;
  return (
    <div key={event.id} class="latest new">
      <p dir="auto">{inOneLine(passage)}</p>
      {event.roll && <Dice roll={event.roll} />}
    </div>
  );
}
