import type { Schemas } from "@theurgy/client";

import { Notes } from "../components/Notes";
import { MoveButton, Moves } from "../moves/Moves";
import { playerOf } from "../table/seating";
import { Blocked } from "../table/Blocked";
import { useTable } from "../table/context";
import { nameIn, humanize } from "../format";

export function CharacterCard({ character }: { character: Schemas["DivineRightCharacter"] }) {
  const { table } = useTable<"divine-right">();
  const { id, name, concept, risks, losses, seat_id, status } = character;
  const offer = table.offers.find((each) => each.character_id === id);
  const isFree = table.free_parts.some((part) => part.id === character.part_id);
  const loan = table.loans.find((each) => each.character_id === id);
  return (
    <article class={`card paper ${status}`} aria-label={name}>
      <header>
        <h3 dir="auto">{name}</h3>
        <span class="tag">{playerOf(table, seat_id, isFree ? "Free to pick" : "NPC")}</span>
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
            <MoveButton
              action="correct-loss"
              on={{ character_id: id, sacrifice_id: loss.sacrifice_id }}
              label="Edit"
              about={loss.description}
              look="inline"
            />
          </li>
        ))}
      </ul>
      <Blocked on={{ character_id: id }} />
      <Notes on={character} />
      <Moves
        on={{ character_id: id }}
        also={["withdraw-offer", "take-over-npc", "lend-character", "end-loan", "edit-character"]}
        more={[
          ...(isFree ? ["roll-sacrifice"] : []),
          "write-notes",
          "add-loss",
          "correct-character",
          "retire-character",
          "remove-npc",
          "remove-character",
        ]}
      />
    </article>
  );
}
