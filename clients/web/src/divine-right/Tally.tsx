import type { Schemas } from "@theurgy/client";

export function Tally({ tally }: { tally: Schemas["DivineRightOptionTally"][] }) {
  return (
    <ul class="parts" aria-label="Tally">
      {tally.map(({ option, ballots }) => (
        <li key={option}>
          <bdi>{option}</bdi> <b>{ballots}</b>
        </li>
      ))}
    </ul>
  );
}
