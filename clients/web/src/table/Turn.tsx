import type { LegalAction, Table } from "@theurgy/client";
import type { ComponentType } from "preact";

import { Countdown } from "../components/Countdown";
import { MoveButton } from "../moves/Moves";
import { nameOf, targetOf, verbOf } from "../moves/offers";
import { useOffers } from "../moves/useOffers";
import { settledChoice } from "../moves/values";
import { listed, nameIn } from "../format";
import { Blocked } from "./Blocked";
import { useTable } from "./context";

/** Whose move it is, with a button for each move that the table awaits from this seat. */
export function Turn({ FirstRoll }: { FirstRoll: ComponentType }) {
  const { table, events, session } = useTable();
  const mine = table.waiting_on.filter((each) => each.seat_id === table.you.id);
  const theirs = new Map<string, Set<string>>();
  for (const { seat_id, reason } of table.waiting_on.filter((each) => !mine.includes(each))) {
    // A reason can end with a player's own sentence.
    const what = mine.some((each) => each.reason === reason) ? "too" : reason.replace(/\.$/, "");
    theirs.set(what, (theirs.get(what) ?? new Set<string>()).add(nameIn(table.seats, seat_id)));
  }
  const waits = [...theirs].map(([what, names]) => `${listed([...names])} ${what}`);

  const gm = table.seats.find((seat) => seat.role === "gm");
  const away = table.seats.filter((seat) => seat.away);
  const isAway = away.some(({ id }) => id === table.you.id);
  const isNewcomer =
    !session.hasEarlier &&
    !events.some(
      ({ roll, seat_id }) => roll && (seat_id === table.you.id || table.you.role === "gm"),
    );
  const [state, meaning] = whileNobodyIsAwaited(table);
  const soonest = (among: typeof mine) => among.flatMap((each) => each.deadline ?? []).sort()[0];
  const deadlineOf = (action: string) => soonest(mine.filter((each) => each.action === action));
  // A countdown stands beside the move that it is for, so the moves that have one come first.
  const awaited = table.legal_actions
    .filter((each) => each.awaited)
    .sort((a, b) => Number(!deadlineOf(a.action)) - Number(!deadlineOf(b.action)));
  const sidelined = mine.length ? undefined : sidelinedIn(table);
  return (
    <section
      id="turn"
      class={mine.length ? "turn yours" : "turn"}
      aria-label="Whose move"
      tabIndex={-1}
    >
      <div role="status">
        {mine.length > 0 && (
          <p>
            <b>Your move</b> {listed(mine.map((each) => each.reason))}
          </p>
        )}
        {waits.length > 0 && (
          <p>
            <b>Waiting for</b> {waits.join("; ")}
          </p>
        )}
        {sidelined && (
          <p>
            <b>What next</b> {sidelined.reason}
          </p>
        )}
        {!table.waiting_on.length && !sidelined && (
          <p>
            <b>{state}</b> {meaning}
          </p>
        )}
        {table.you.id === (gm?.id ?? table.host_seat_id) && <Blocked actions={["undo"]} />}
        {away.length > 0 && (
          <p>
            <b>Away</b> {listed(away.map(({ id, name }) => (id === table.you.id ? "you" : name)))}
          </p>
        )}
      </div>
      <div class="moves">
        <Countdown to={soonest(mine.length ? mine : table.waiting_on)} />
        {sidelined &&
          WAYS_BACK.map((action) => <MoveButton key={action} action={action} look="small" />)}
        {isAway && (
          <MoveButton
            action="set-away"
            on={{ seat_id: table.you.id, away: "false" }}
            label="I'm back"
          />
        )}
        {isNewcomer && !awaited.length && <FirstRoll />}
        {awaited.map((entry) => (
          <Awaited key={entry.action} entry={entry} />
        ))}
      </div>
    </section>
  );
}

function whileNobodyIsAwaited(table: Table): [state: string, meaning: string] {
  if (table.phase === "ended") return ["The end", "The story is told."];
  if ("gods" in table && !table.session_number)
    return ["Setting up", "Each player adds a God, and then a Hero."];
  return ["Free play", "Anyone may act."];
}

const WAYS_BACK = ["add-character", "take-over-npc", "propose-from-beyond"];

/** The service's word on this seat's character, if she is out of play. */
function sidelinedIn(table: Table) {
  const own =
    "characters" in table ? table.characters.filter((each) => each.seat_id === table.you.id) : [];
  return table.blocked_actions?.find(
    ({ code, ids }) => code === "out_of_play" && own.some(({ id }) => ids?.includes(id)),
  );
}

/** The brief view does not say on what an action is awaited, so its few entries are fetched. */
function Awaited({ entry }: { entry: LegalAction }) {
  const { action } = entry;
  const { offers: legal = [], error } = useOffers(action);
  if (error) return <MoveButton action={action} look="main" />;
  const offers = new Map(
    legal.filter((offer) => offer.awaited).map((offer) => [nameOf(targetOf(offer)), offer]),
  );
  return (
    <>
      {[...offers].map(([name, offer]) => {
        const on = targetOf(offer).subjects;
        const hasOneWay = legal.filter((each) => nameOf(targetOf(each)) === name).length === 1;
        const verb = Object.keys(on).length ? verbOf(hasOneWay ? offer : entry) : entry.label;
        const about = offer.inputs.map(settledChoice).find(Boolean)?.label;
        const label = offers.size > 1 && about ? `${verb}: ${about}` : verb;
        return <MoveButton key={name} {...{ action, on, label }} look="main" />;
      })}
    </>
  );
}
