import type { Schemas } from "@theurgy/client";

import { Moves } from "../moves/Moves";
import { useTable } from "../table/context";
import { nameIn, humanize } from "../format";

export function CharacterCard({ character }: { character: Schemas["DivineRightCharacter"] }) {
  const { table } = useTable<"divine-right">();
  const { id, name, concept, risks, losses, seat_id, status } = character;
  const offer = table.offers.find((each) => each.character_id === id);
  const loan = table.loans.find((each) => each.character_id === id);
  return (
    <article class={`card paper ${status}`} aria-label={name}>
      <header>
        <h3 dir="auto">{name}</h3>
        <span class="tag">
          {seat_id === table.you.id ? "You" : nameIn(table.seats, seat_id, "NPC")}
        </span>
      </header>
      <p class="concept" dir="auto">
        {concept}
      </p>
      {status !== "in_play" && <p class="notice">{humanize(status)}</p>}
      {offer && <p class="notice">Offers a sacrifice: {humanize(offer.size)}</p>}
      {loan && <p class="notice">Lent to {nameIn(table.seats, loan.borrower_seat_id)}</p>}
      {risks.length > 0 && <h4>At risk</h4>}
      <ul class="lines">
        {risks.map((risk, nth) => (
          <li key={nth} dir="auto">
            {risk}
          </li>
        ))}
      </ul>
      {losses.length > 0 && <h4>Lost</h4>}
      <ul class="lines">
        {losses.map((loss) => (
          <li key={loss.sacrifice_id}>
            <span class={`tag ${loss.size}`}>{humanize(loss.size)}</span>{" "}
            <bdi>{loss.description}</bdi>
          </li>
        ))}
      </ul>
      <Moves
        on={{ character_id: id }}
        presets={{ "edit-character": { name, concept, risks: risks.join("\n") } }}
        also={[
          "withdraw-offer",
          "take-over-npc",
          "lend-character",
          "end-loan",
          "edit-character",
          "remove-npc",
        ]}
      />
    </article>
  );
}
