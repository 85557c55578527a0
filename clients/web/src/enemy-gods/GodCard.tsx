import type { Schemas } from "@theurgy/client";

import { MoveButton, Moves } from "../moves/Moves";
import { Emblem } from "../components/Emblem";
import { Notes } from "../components/Notes";
import { Blocked } from "../table/Blocked";
import { useTable } from "../table/context";
import { signed, humanize } from "../format";
import { Modifier } from "./Modifier";
import { emblemOf, heroName, holderOf } from "./pantheon";

const MOST_TOKENS = 40;

export function GodCard({ god }: { god: Schemas["EnemyGodsGod"] }) {
  const { table } = useTable<"enemy-gods">();
  const { id, name, sphere, divinity, ledger } = god;
  const { style, rays } = emblemOf(table, id);
  const ofShrines = (divinity.shrines ?? []).reduce((sum, each) => sum + each.dice, 0);
  return (
    <article class="card god" style={style} aria-label={name}>
      <header>
        <Emblem rays={rays} />
        <div>
          <h3 dir="auto">{name}</h3>
          <p>
            <bdi>{sphere ?? "No sphere yet"}</bdi> <span class="tag">{holderOf(table, god)}</span>
          </p>
        </div>
        <p class="pool-size">
          <b key={divinity.total} data-total>
            {divinity.total}
          </b>{" "}
          <small>Divinity</small>
        </p>
      </header>
      <details class="ledger">
        <summary>
          <span class="tokens" aria-hidden="true">
            {Array.from({ length: Math.min(divinity.total, MOST_TOKENS) }, (_, nth) => (
              <i key={nth} class={nth < divinity.session ? "" : "earned"} />
            ))}
          </span>
          <small>
            {divinity.session} for the session{ofShrines > 0 && ` (${ofShrines} from Shrines)`},{" "}
            {divinity.earned} earned
          </small>
        </summary>
        <ul class="lines">
          {ledger.map((line, nth) => (
            <li key={nth}>
              {signed(line.dice)} {humanize(line.purpose)}
            </li>
          ))}
          {!ledger.length && <li>Dice come when a game session starts.</li>}
        </ul>
      </details>
      {table.flaw_calls
        .filter((call) => call.god_id === id)
        .map((call) => (
          <p key={call.id} class="notice">
            Has called {call.hero_id ? `${heroName(table, call.hero_id)}'s` : "someone's"} Flaw{" "}
            <MoveButton action="spring-flaw" on={{ call_id: call.id }} look="small" />
          </p>
        ))}
      <Modifier modifier={god.modifier} />
      <Blocked on={{ god_id: id }} />
      <Notes on={god} />
      <Moves
        on={{ god_id: id }}
        main={["name-sphere", "inspire"]}
        also={["intervene", "call-flaw", "give-session-dice"]}
        except={[
          "add-hero",
          "correct-hero",
          "correct-shrine",
          "give-devotion",
          "answer-intervention",
          "pass-intervention",
        ]}
        more
      />
    </article>
  );
}
