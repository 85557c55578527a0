import { Countdown } from "../components/Countdown";
import { useTable } from "../table/context";
import type { FormState } from "../moves/values";
import { nameIn } from "../format";
import { Tally } from "./Tally";

/** The vote or the threat that a form decides. */
export function Judged({ action, values }: FormState) {
  const { votes, threat, seats } = useTable<"divine-right">().table;
  if (action === "carry-out-threat" && threat && threat.id === values.threat_id) {
    return (
      <div class="judged">
        <h3>The threat: +{threat.points} to the Total</h3>
        {threat.text && <blockquote dir="auto">{threat.text}</blockquote>}
      </div>
    );
  }
  const vote = votes.find(
    ({ id, instance_id }) => id === values.vote_id && instance_id === values.instance_id,
  );
  if (!vote) return null;
  return (
    <div class="judged">
      <p class="eyebrow">
        Asked by <bdi>{nameIn(seats, vote.opener_seat_id)}</bdi> <Countdown to={vote.deadline} />
      </p>
      {vote.text && <blockquote dir="auto">{vote.text}</blockquote>}
      {vote.ballots.length > 0 && <Tally tally={vote.tally} />}
    </div>
  );
}
