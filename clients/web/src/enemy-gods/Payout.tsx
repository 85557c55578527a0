import { Dice } from "../components/Dice";
import { useTable } from "../table/context";
import { pluralize, dice, nameIn } from "../format";
import { emblemOf, heroName } from "./pantheon";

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
  return (
    <section class="happening payout new" aria-label="Payout">
      <h2>The Gods are paid</h2>
      {table.pending_payouts.map((payout) => (
        <p key={payout.id} class="pending">
          Rolling {dice(payout.dice)} for {pluralize(payout.moment_ids.length, "Defining Moment")}…
        </p>
      ))}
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
    </section>
  );
}
