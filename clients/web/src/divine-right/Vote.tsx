import type { Schemas } from "@theurgy/client";

import { MoveButton } from "../moves/Moves";
import { Countdown } from "../components/Countdown";
import { useTable } from "../table/context";
import { nameIn } from "../format";

export function Vote({ vote }: { vote: Schemas["DivineRightUndecidedVote"] }) {
  const { seats } = useTable().table;
  const on = { vote_id: vote.id };
  const voters = (option: string) =>
    vote.ballots
      .filter((each) => each.option === option)
      .map((each) => nameIn(seats, each.seat_id));
  return (
    <section class="happening vote" aria-label={`Vote: ${vote.question}`}>
      <header>
        <p class="eyebrow">
          {vote.status === "tied" ? "A tied vote" : "A vote"} <Countdown to={vote.deadline} />
        </p>
        <MoveButton action="close-vote" on={on} look="small" />
      </header>
      <h2 dir="auto">{vote.question}</h2>
      {vote.text && (
        <blockquote dir="auto" tabIndex={0}>
          {vote.text}
        </blockquote>
      )}
      <ul class="ballots">
        {vote.options.map((option) => (
          <li key={option}>
            <b dir="auto">{option}</b>
            <span>{voters(option).join(", ") || "No votes"}</span>
            <MoveButton action="cast-ballot" on={{ ...on, option }} label={`Vote ${option}`} />
            <MoveButton
              action="break-tie"
              on={{ ...on, option }}
              label={`Decide ${option}`}
              isChecked
            />
          </li>
        ))}
      </ul>
    </section>
  );
}
