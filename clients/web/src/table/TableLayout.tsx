import { type Table, termsOf } from "@theurgy/client";
import { useMemo, useRef, useState } from "preact/hooks";

import * as divineRight from "../divine-right/Board";
import * as enemyGods from "../enemy-gods/Board";
import { briefEntry, subjectOf } from "../moves/brief";
import { MoveForm } from "../moves/MoveForm";
import { keyOf, type Move, inputsToAsk, resolve } from "../moves/offers";
import { offerLoader } from "../moves/useOffers";
import { bodyOf } from "../moves/values";
import { Credits } from "../components/Credits";
import { refocus } from "../components/Dialog";
import { forgetSeat, type SavedSeat } from "../savedSeats";
import { useSessionState } from "../storage";
import { type Failure, failureOf } from "../useSubmit";
import { EventLog, LatestEvent } from "../story/EventLog";
import { AboutTable } from "./AboutTable";
import { type TableContextValue, TableContext } from "./context";
import { Invitation } from "./Invitation";
import { PickPart } from "./PickPart";
import { TableHeader } from "./TableHeader";
import type { TableSession } from "./TableSession";
import { type IssuedToken, SeatLink } from "./SeatLink";
import { Turn } from "./Turn";

const BOARDS = { "divine-right": divineRight, "enemy-gods": enemyGods };

/** Everything that a seat sees, and the one form that it may have open. */
export function TableLayout({
  session,
  table,
  saved,
}: {
  session: TableSession;
  table: Table;
  saved: SavedSeat;
}) {
  const [move, setMove] = useSessionState<Move>(`move ${saved.tableId} ${saved.seatId}`);
  const [failure, setFailure] = useState<Failure>();
  const [issued, setIssued] = useState<IssuedToken>();
  const [side, setSide] = useState<"board" | "story">("board");
  const sending = useRef(new Set<string>());
  const { events, seat } = session;
  const loadOffers = useMemo(() => offerLoader(seat), [seat, table.version]);
  const { Board, OddsPreview } = BOARDS[saved.game];

  const perform: TableContextValue["perform"] = async (action, body, options) => {
    const { token, events } = await session.perform(action, body, options);
    if (token) setIssued({ token, name: events[0]?.seat?.name ?? "" });
    if (action === "leave") {
      forgetSeat(saved);
      location.replace("#/");
    }
    setTimeout(refocus, 50);
  };

  async function makeOrAsk(next: Move) {
    const ask = (why?: Failure) => {
      setFailure(why);
      setMove(next);
    };
    const entry = briefEntry(table, next);
    // The form says why, if the entries cannot be fetched or there are none.
    const list =
      entry && (await loadOffers(next.action, subjectOf(entry, next)).catch(() => undefined));
    const {
      offers: [offer, ...others],
      pins,
    } = resolve(list?.legal_actions ?? [], next);
    if (
      !offer ||
      others.length ||
      termsOf(offer).length ||
      inputsToAsk(offer.inputs, pins).length
    ) {
      ask();
      return;
    }
    const body = { ...bodyOf(offer.inputs, {}), ...pins };
    await perform(next.action, body).catch((error: unknown) => ask(failureOf(error, body)));
  }

  function start(next: Move) {
    if (sending.current.has(keyOf(next))) return;
    sending.current.add(keyOf(next));
    document.body.classList.add("waiting");
    void makeOrAsk(next).finally(() => {
      sending.current.delete(keyOf(next));
      document.body.classList.toggle("waiting", sending.current.size > 0);
    });
  }

  const connected = session.status !== "reconnecting";
  const undone = new Set(events.flatMap((event) => event.undone?.version ?? []));
  const context: TableContextValue = {
    table,
    connected,
    loadOffers,
    events,
    undone,
    seat,
    start,
    perform,
  };
  return (
    <TableContext.Provider value={context}>
      <div class={`table-layout ${saved.game} showing-${side}`} data-version={table.version}>
        <TableHeader saved={saved} />
        <main>
          <Turn
            isBehind={session.status === "polling" && (events.at(-1)?.version ?? 0) > table.version}
          />
          <div class="board">
            {table.seats.length === 1 &&
              (/setup|between/.test(table.phase) || table.free_parts.length > 0) && <Invitation />}
            <PickPart />
            <Board />
            <AboutTable game={saved.game} />
          </div>
        </main>
        <EventLog session={session} />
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
