import { headline, type TableEvent } from "@theurgy/client";

import { Dice } from "../components/Dice";
import { ErrorMessage } from "../components/ErrorMessage";
import { useTable } from "../table/context";
import { useSubmit } from "../useSubmit";
import { Entry } from "./Entry";
import { type Passage, passagesOf } from "./passages";
import { TalkBox } from "./TalkBox";

const LATEST_LINES = 3;

function inOneLine({ event, prose, revision }: Passage): string {
  if (revision === "Withdrawn") return `${headline(event)} (withdrawn)`;
  return prose ? `${headline(event)}: ${prose}` : headline(event);
}

const minuteOf = (event?: TableEvent) => event?.at.slice(0, "2000-01-01T00:00".length);

/** The log, newest first, so that what just happened is always in sight. */
export function EventLog() {
  const { events, undone, session } = useTable();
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

/** On a phone, where the story may be out of sight: how the last move ended, and the Total. */
export function LatestMove() {
  const { table, events, undone } = useTable();
  const passages = passagesOf(events, undone);
  const version = passages.at(-1)?.event.version;
  const all = passages.filter(({ event }) => event.version === version);
  const rolls = all.filter(({ event }) => event.roll);
  // Where several were rolled, as in a contest, what came of them matters more than any one.
  const outcomes = all.filter(({ event }) => !event.roll || rolls.length === 1);
  const lines = (outcomes.length ? outcomes : all).slice(-LATEST_LINES);
  const roll = rolls.length === 1 && rolls[0]?.event.roll;
  const total = "dilemma_total" in table ? table.dilemma_total : undefined;
  return (
    <div key={version} class="latest new" role="group" aria-label="Latest move">
      <div class="outcome">
        {lines.map(({ event, prose, revision }) => (
          <p key={event.id} class={prose && "quoting"}>
            {event.headline}
            {revision === "Withdrawn"
              ? " (withdrawn)"
              : prose && [": ", <bdi key="prose">{prose}</bdi>]}
          </p>
        ))}
      </div>
      {roll && <Dice roll={roll} />}
      {total !== undefined && <b>Total {total}</b>}
    </div>
  );
}
