import type { ComponentChildren } from "preact";

import { Moves } from "../moves/Moves";
import { CardRow } from "../components/CardRow";
import { useTable } from "../table/context";
import { CharacterCard } from "./CharacterCard";
import { Dilemma } from "./Dilemma";
import { OwedNarration } from "./OwedNarration";
import { Sacrifice } from "./Sacrifice";
import { Threat } from "./Threat";
import { Vote } from "./Vote";

export { FirstRoll, OddsPreview } from "./Sacrifice";

/** `children` come after the premise, once there is one. */
export function Board({ children }: { children: ComponentChildren }) {
  const { table } = useTable<"divine-right">();
  const cast = table.characters.filter((each) => each.status !== "gone");
  const gone = table.characters.filter((each) => each.status === "gone");
  return (
    <>
      {table.phase === "setup" && children}
      <Dilemma />
      {table.phase !== "setup" && children}
      {table.threat && <Threat threat={table.threat} />}
      {table.votes.map((vote) => (
        <Vote key={vote.id} vote={vote} />
      ))}
      {table.owed_narrations.map((owed) => (
        <OwedNarration key={owed.sacrifice_id} owed={owed} />
      ))}
      {table.phase === "play" && <Sacrifice />}
      <CardRow
        title="Characters"
        moves={<Moves also={["add-character", "propose-from-beyond", "add-npc"]} />}
        empty="Nobody yet. Once the Dilemma is known, each player makes a character with something to lose."
      >
        {cast.map((character) => (
          <CharacterCard key={character.id} character={character} />
        ))}
      </CardRow>
      {gone.length > 0 && (
        <details>
          <summary>Characters who have left the story</summary>
          <div class="cards">
            {gone.map((character) => (
              <CharacterCard key={character.id} character={character} />
            ))}
          </div>
        </details>
      )}
    </>
  );
}
