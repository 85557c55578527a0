import { Dice } from "../components/Dice";
import { useTable } from "../table/context";
import { pluralize, dice, listed, nameIn } from "../format";
import { emblemOf, heroName } from "./pantheon";

const MOST_UNFOLDED = 3;

/** A story's payout, from when it is queued until play goes on. */
export function Payout() {
  const { table, events } = useTable<"enemy-gods">();
  const last = events.findLast(
    (each) => each.roll ?? ["story_ended", "session_started"].includes(each.type),
  );
  const paid = events.filter(
    (each) => each.type === "moment_paid" && each.payout_id === last?.payout_id,
  );
  if (!paid.length && !table.pending_payouts.length) return null;
  const moments = table.heroes.flatMap((hero) => hero.moments);
  const earned = (some: typeof paid) =>
    some.reduce((sum, { transfers }) => sum + (transfers?.[0]?.earned ?? 0), 0);
  const totals = table.gods
    .map((god) => ({ ...god, own: paid.filter(({ god_id }) => god_id === god.id) }))
    .filter(({ own }) => own.length);
  const isLong = paid.length > MOST_UNFOLDED;
  return (
    <section class="happening payout new" aria-label="Payout">
      <h2>The Gods are paid</h2>
      {table.pending_payouts.map((payout) => (
        <p key={payout.id} class="pending">
          Rolling {dice(payout.dice)} for {pluralize(payout.moment_ids.length, "Defining Moment")}…
        </p>
      ))}
      {isLong && (
        <p>{listed(totals.map(({ name, own }) => `${name} earns ${dice(earned(own))}`))}.</p>
      )}
      <details open={!isLong}>
        <summary>The rolls</summary>
        <ul>
          {paid.map(({ id, god_id, hero_id, moment_id, roll, transfers }) => (
            <li key={id} style={emblemOf(table, god_id).style}>
              <p>
                <b>
                  {nameIn(table.gods, god_id)} earns {dice(transfers?.[0]?.earned ?? 0)}
                </b>{" "}
                from {heroName(table, hero_id)}:{" "}
                <bdi>
                  {moments.find((each) => each.id === moment_id)?.note || "a Defining Moment"}
                </bdi>
              </p>
              {roll && <Dice roll={roll} />}
            </li>
          ))}
        </ul>
      </details>
    </section>
  );
}
