import type { Table } from "@theurgy/client";
import { useRef, useState } from "preact/hooks";

import * as divineRight from "../divine-right/Board";
import * as enemyGods from "../enemy-gods/Board";
import { MoveForm } from "../moves/MoveForm";
import { keyOf, type Move, offersFor, toAsk } from "../moves/offers";
import { bodyOf } from "../moves/values";
import { WARNINGS } from "../moves/wording";
import { Credits } from "../pieces/Credits";
import { refocus } from "../pieces/Dialog";
import { forgetSeat, type SavedSeat } from "../seatbook";
import { useKept } from "../stored";
import { type Failure, failureOf } from "../useAttempt";
import { Chronicle, Latest } from "./Chronicle";
import { type AtTable, TableContext } from "./context";
import { Invitation } from "./Invitation";
import type { LiveTable } from "./live";
import { Masthead } from "./Masthead";
import { type Handed, SeatLink } from "./SeatLink";
import { Turn } from "./Turn";

const BOARDS = { "divine-right": divineRight, "enemy-gods": enemyGods };

/** Everything that a seat sees, and the one form that it may have open. */
export function Room({ live, table, saved }: { live: LiveTable; table: Table; saved: SavedSeat }) {
  const [move, setMove] = useKept<Move>(`move ${saved.tableId} ${saved.seatId}`);
  const [failure, setFailure] = useState<Failure>();
  const [handed, setHanded] = useState<Handed>();
  const [side, setSide] = useState<"board" | "story">("board");
  const sending = useRef(new Set<string>());
  const { Board, Forecast } = BOARDS[saved.game];

  const perform: AtTable["perform"] = async (action, body, options) => {
    const { token, events } = await live.perform(action, body, options);
    if (token) setHanded({ token, name: events[0]?.seat?.name ?? "" });
    if (action === "leave") {
      forgetSeat(saved);
      location.replace("#/");
    }
    setTimeout(refocus, 50);
  };

  function start(next: Move) {
    const [offer, ...others] = offersFor(table.legal_actions, next);
    const ask = (why?: Failure) => {
      setFailure(why);
      setMove(next);
    };
    if (!offer || sending.current.has(keyOf(next))) return;
    if (others.length || next.action in WARNINGS || toAsk(offer.inputs, next.pins).length) {
      ask();
      return;
    }
    const body = { ...bodyOf(offer.inputs, {}), ...next.pins };
    sending.current.add(keyOf(next));
    perform(next.action, body)
      .catch((error: unknown) => ask(failureOf(error, body)))
      .finally(() => sending.current.delete(keyOf(next)));
  }

  const { events, seat } = live;
  const undone = new Set(events.flatMap((event) => event.undone?.version ?? []));
  const atTable: AtTable = { table, events, undone, seat, start, perform };
  return (
    <TableContext.Provider value={atTable}>
      <div class={`room ${saved.game} showing-${side}`} data-version={table.version}>
        <Masthead saved={saved} />
        <main>
          <Turn connected={live.status !== "reconnecting"} />
          <div class="board">
            {table.seats.length === 1 && /setup|between/.test(table.phase) && <Invitation />}
            <Board />
          </div>
        </main>
        <Chronicle live={live} />
        <nav class="sides" aria-label="Board or story">
          {side === "board" && <Latest />}
          <button aria-pressed={side === "board"} onClick={() => setSide("board")}>
            Board
          </button>
          <button aria-pressed={side === "story"} onClick={() => setSide("story")}>
            Story
          </button>
        </nav>
        <Credits />
        {move && (
          <MoveForm
            key={keyOf(move)}
            {...{ move, failure, Forecast }}
            onClose={() => setMove(undefined)}
          />
        )}
        {handed && <SeatLink handed={handed} onClose={() => setHanded(undefined)} />}
      </div>
    </TableContext.Provider>
  );
}
