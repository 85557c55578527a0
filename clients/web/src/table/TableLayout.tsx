import type { Table } from "@theurgy/client";
import { useRef, useState } from "preact/hooks";

import * as divineRight from "../divine-right/Board";
import * as enemyGods from "../enemy-gods/Board";
import { MoveForm } from "../moves/MoveForm";
import { keyOf, type Move, offersFor, inputsToAsk } from "../moves/offers";
import { bodyOf } from "../moves/values";
import { WARNINGS } from "../moves/labels";
import { Credits } from "../components/Credits";
import { refocus } from "../components/Dialog";
import { forgetSeat, type SavedSeat } from "../savedSeats";
import { useSessionState } from "../storage";
import { type Failure, failureOf } from "../useSubmit";
import { EventLog, LatestEvent } from "./EventLog";
import { type TableContextValue, TableContext } from "./context";
import { Invitation } from "./Invitation";
import type { LiveTable } from "./LiveTable";
import { TableHeader } from "./TableHeader";
import { type IssuedToken, SeatLink } from "./SeatLink";
import { Turn } from "./Turn";

const BOARDS = { "divine-right": divineRight, "enemy-gods": enemyGods };

/** Everything that a seat sees, and the one form that it may have open. */
export function TableLayout({
  live,
  table,
  saved,
}: {
  live: LiveTable;
  table: Table;
  saved: SavedSeat;
}) {
  const [move, setMove] = useSessionState<Move>(`move ${saved.tableId} ${saved.seatId}`);
  const [failure, setFailure] = useState<Failure>();
  const [issued, setIssued] = useState<IssuedToken>();
  const [side, setSide] = useState<"board" | "story">("board");
  const sending = useRef(new Set<string>());
  const { Board, OddsPreview } = BOARDS[saved.game];

  const perform: TableContextValue["perform"] = async (action, body, options) => {
    const { token, events } = await live.perform(action, body, options);
    if (token) setIssued({ token, name: events[0]?.seat?.name ?? "" });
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
    if (others.length || next.action in WARNINGS || inputsToAsk(offer.inputs, next.pins).length) {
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
  const context: TableContextValue = { table, events, undone, seat, start, perform };
  return (
    <TableContext.Provider value={context}>
      <div class={`table-layout ${saved.game} showing-${side}`} data-version={table.version}>
        <TableHeader saved={saved} />
        <main>
          <Turn connected={live.status !== "reconnecting"} />
          <div class="board">
            {table.seats.length === 1 && /setup|between/.test(table.phase) && <Invitation />}
            <Board />
          </div>
        </main>
        <EventLog live={live} />
        <nav class="sides" aria-label="Board or story">
          {side === "board" && <LatestEvent />}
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
            {...{ move, failure, OddsPreview }}
            onClose={() => setMove(undefined)}
          />
        )}
        {issued && <SeatLink issued={issued} onClose={() => setIssued(undefined)} />}
      </div>
    </TableContext.Provider>
  );
}
