import type { Table } from "@theurgy/client";
import { useEffect, useRef } from "preact/hooks";

import { CardRow } from "../components/CardRow";
import { MoveButton } from "../moves/Moves";
import { useTable } from "./context";

type Fact = [label: string, text: string | undefined];

/** The free parts, for a player who has nothing to play. */
export function PickPart() {
  const { table } = useTable();
  const isAwaited = table.legal_actions.some((each) => each.action === "pick-part" && each.awaited);
  const wasAwaited = useRef(false);
  useEffect(() => {
    if (isAwaited) wasAwaited.current = true;
    else if (wasAwaited.current) return scrollToRoll();
  }, [isAwaited]);

  if (!isAwaited) return null;
  return (
    <CardRow title="Pick your part">
      {table.free_parts.map(({ id, name }) => (
        <article key={id} class="card paper" aria-label={`Part: ${name}`}>
          <h3 dir="auto">{name}</h3>
          <ul class="lines">
            {factsOf(table, id)
              .filter(([, text]) => text)
              .map(([label, text], nth) => (
                <li key={nth}>
                  <b>{label}</b> <bdi>{text}</bdi>
                </li>
              ))}
          </ul>
          <div class="moves">
            <MoveButton
              action="pick-part"
              on={{ part_id: id }}
              label={`Play ${name}`}
              look="main"
            />
          </div>
        </article>
      ))}
    </CardRow>
  );
}

/** On a phone the button to roll is several screens down. It may appear only after a fetch. */
function scrollToRoll(): () => void {
  const observer = new MutationObserver(scroll);
  function scroll() {
    const button = document.querySelector("main :is(.hero, .sacrifice) button.main");
    if (!button) return;
    observer.disconnect();
    button.scrollIntoView({ block: "center" });
  }
  observer.observe(document.body, { childList: true, subtree: true });
  scroll();
  return () => observer.disconnect();
}

function factsOf(table: Table, partId: string): Fact[] {
  const isInPart = ({ part_id }: { part_id?: string }) => part_id === partId;
  if ("characters" in table) {
    return table.characters.filter(isInPart).flatMap(({ concept, risks }): Fact[] => [
      ["Who", concept],
      ["At risk", risks.join("; ")],
    ]);
  }
  return [
    ...table.gods
      .filter(isInPart)
      .map(({ name, sphere }): Fact => ["God", `${name} rules ${sphere}`]),
    ...table.heroes.filter(isInPart).flatMap(({ name, notes, flaw, advantages }): Fact[] => [
      ["Hero", notes || name],
      ["Flaw", flaw],
      ["Advantages", advantages.map((each) => each.name).join(", ")],
    ]),
  ];
}
