import type { ComponentChildren } from "preact";

import { MoveButton, Moves } from "../moves/Moves";
import { CardRow } from "../components/CardRow";
import { Blocked } from "../table/Blocked";
import { useTable } from "../table/context";
import { actsAsGm } from "../table/seating";
import { duration, nameIn, pluralize } from "../format";
import { Contest } from "./Contest";
import { GodCard } from "./GodCard";
import { HeroSheet } from "./HeroSheet";
import { Payout } from "./Payout";
import { Place } from "./Place";
import { InterventionWindow } from "./InterventionWindow";

export { OddsPreview } from "./OddsPreview";

/** `children` come after the premise. */
export function Board({ children }: { children: ComponentChildren }) {
  const { table } = useTable<"enemy-gods">();
  // Your own come first, and those who have left play last.
  const rank = ({ seat_id, status }: { seat_id?: string; status: string }) =>
    status !== "alive" ? 2 : Number(seat_id !== table.you.id);
  const sheets = (heroes: typeof table.heroes) =>
    heroes
      .toSorted((a, b) => rank(a) - rank(b))
      .map((hero) => <HeroSheet key={hero.id} hero={hero} />);
  const add = (action: string, isNext = false) => (
    <MoveButton action={action} look={isNext ? "main" : "small"} />
  );
  const canAdd = (action: string) => table.legal_actions.some((offer) => offer.action === action);
  return (
    <>
      <Premise />
      {children}
      <Session />
      {table.intervention && <InterventionWindow intervention={table.intervention} />}
      {table.contests.map((contest) => (
        <Contest key={contest.id} contest={contest} />
      ))}
      <Payout />
      <CardRow
        title="Gods"
        moves={add("add-god", !table.gods.length)}
        empty="The heavens are empty. Start here: each player adds a God, with a sphere to rule."
      >
        {table.gods.map((god) => (
          <GodCard key={god.id} god={god} />
        ))}
      </CardRow>
      <CardRow
        title="Heroes"
        moves={add("add-hero", !table.heroes.length)}
        empty="No Heroes yet. Each needs a God for a patron, and their Devotion is what gives the Gods dice."
      >
        {sheets(table.heroes)}
      </CardRow>
      {(table.npcs.length > 0 || canAdd("add-npc")) && (
        <CardRow title="NPCs" moves={add("add-npc")}>
          {sheets(table.npcs)}
        </CardRow>
      )}
      <CardRow
        title="Places"
        moves={add("add-place")}
        empty="Name the places that matter, and Gods can build Shrines there."
      >
        {table.places.map((place) => (
          <Place key={place.id} place={place} />
        ))}
      </CardRow>
    </>
  );
}

/** A starter writes it in the table's notes. It leads the page through the first game session. */
function Premise() {
  const { notes, session_number, heroes } = useTable<"enemy-gods">().table;
  if (!notes || session_number > 1 || !heroes.some(({ part_id }) => part_id)) return null;
  return (
    <section class="premise" aria-label="Premise">
      <p class="prose" dir="auto">
        {notes}
      </p>
    </section>
  );
}

export function FirstRoll() {
  const { legal_actions, heroes, phase } = useTable<"enemy-gods">().table;
  const hero_id = legal_actions.find(({ action }) => action === "roll")?.subject_ids?.[0];
  if (phase !== "in_session" || !hero_id || !heroes.some(({ id }) => id === hero_id)) return null;
  const label = `Make a first roll for ${nameIn(heroes, hero_id)}`;
  return <MoveButton action="roll" on={{ hero_id }} label={label} look="main" />;
}

function Session() {
  const { table } = useTable<"enemy-gods">();
  const { phase, session_number, stories_ended, story_seconds, laws } = table;
  const between = session_number
    ? `After game session ${session_number}`
    : "Before the first game session";
  return (
    <section class="session" aria-label="Game session">
      <p class="eyebrow">
        {phase === "in_session" ? `Game session ${session_number}` : between}
        {stories_ended > 0 && ` · ${pluralize(stories_ended, "story", "stories")} told`}
        {story_seconds > 0 && ` · ${duration(story_seconds)} of story time`}
        {table.flaws_can_be_called && <span class="tag">Flaws can be called now</span>}
      </p>
      <div class="moves">
        <MoveButton action="start-session" look={table.heroes.length ? "main" : "small"} />
        {session_number > 0 && <MoveButton action="end-story" look="small" />}
        <MoveButton action="end-session" look="small" />
        {actsAsGm(table) && (
          <details class="more">
            <summary>More</summary>
            <Moves also={["advance-time", "set-laws"]} />
          </details>
        )}
      </div>
      {actsAsGm(table) && <Blocked actions={["start-session", "end-session"]} />}
      {laws && (
        <details class="laws">
          <summary>The laws of this pantheon</summary>
          <p class="prose" dir="auto">
            {laws}
          </p>
        </details>
      )}
    </section>
  );
}
