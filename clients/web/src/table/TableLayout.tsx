import { type Table, termsOf } from "@theurgy/client";
import { useMemo, useRef, useState } from "preact/hooks";

import { useMoveAlerts } from "../alerts/useMoveAlerts";
import * as divineRight from "../divine-right/Board";
import * as enemyGods from "../enemy-gods/Board";
import { briefEntry, subjectOf } from "../moves/brief";
import { MoveForm } from "../moves/MoveForm";
import { keyOf, type Move, inputsToAsk } from "../moves/offers";
import { openAsSeen } from "../moves/pinning";
import { offerLoader } from "../moves/useOffers";
import { bodyOf } from "../moves/values";
import { Credits } from "../components/Credits";
import { refocus } from "../components/Dialog";
import { report } from "../connection/state";
import type { SavedSeat } from "../savedSeats";
import { useSessionState } from "../storage";
import { EventLog } from "../story/EventLog";
import { TableWording } from "../wording/TableWording";
import { AboutTable } from "./AboutTable";
import { type TableContextValue, TableContext } from "./context";
import { Fullness } from "./Fullness";
import { Invitation, isGathering } from "./Invitation";
import { PickPart } from "./PickPart";
import { TableHeader } from "./TableHeader";
import type { TableSession } from "./TableSession";
import { SeatLink } from "./SeatLink";
import { type Side, Sides } from "./Sides";
import { Turn } from "./Turn";

const BOARDS = { "divine-right": divineRight, "enemy-gods": enemyGods };

/** Everything that a seat sees, and the one form that it may have open. */
export function TableLayout({
  session,
  table: view,
  saved,
}: {
  session: TableSession;
  table: Table;
  saved: SavedSeat;
}) {
  const [move, setMove, unstoreMove] = useSessionState<Move>(
    `move ${saved.tableId} ${saved.seatId}`,
  );
  const [failure, setFailure] = useState<unknown>();
  const [side, setSide] = useState<Side>("board");
  const sending = useRef(new Set<string>());
  const [presets] = useState<TableContextValue["presets"]>(new Map());
  const { seat, issued } = session;
  const wording = useMemo(() => new TableWording(view), [view]);
  const { table } = wording;
  const events = session.events.map((event) => wording.event(event));
  const loadOffers = useMemo(() => wording.loader(offerLoader(seat)), [seat, table.version]);
  useMoveAlerts(session, table);
  const { Board, OddsPreview } = BOARDS[saved.game];

  const perform: TableContextValue["perform"] = async (action, body, options) => {
    const label = table.legal_actions.find((each) => each.action === action)?.label;
    await session.perform(action, body, { label, ...options });
    setTimeout(refocus, 50);
  };

  async function makeOrAsk(next: Move) {
    const ask = (why?: unknown) => {
      setFailure(why);
      setMove(next);
    };
    const entry = briefEntry(table, next);
    // The form says why, if the entries cannot be fetched or there are none.
    const list =
      entry && (await loadOffers(next.action, subjectOf(entry, next)).catch(() => undefined));
    const {
      offers: [offer, ...others],
      subjects,
    } = openAsSeen(list?.legal_actions ?? [], next);
    if (
      !offer ||
      others.length ||
      termsOf(offer).length ||
      inputsToAsk(offer.inputs, subjects).length
    ) {
      ask();
      return;
    }
    const body = { ...bodyOf(offer.inputs, {}), ...subjects };
    await perform(next.action, body, { intent: keyOf(next) }).catch(ask);
  }

  function start(next: Move) {
    if (sending.current.has(keyOf(next))) return;
    sending.current.add(keyOf(next));
    const endReport = report("sending");
    void makeOrAsk(next).finally(() => {
      sending.current.delete(keyOf(next));
      endReport();
    });
  }

  const undone = new Set(events.flatMap((event) => event.undone?.version ?? []));
  const context: TableContextValue = {
    table,
    loadOffers,
    events,
    undone,
    seat,
    wording,
    presets,
    start,
    perform,
  };
  return (
    <TableContext.Provider value={context}>
      <div class={`table-layout ${saved.game} showing-${side}`} data-version={table.version}>
        <TableHeader saved={saved} />
        <main>
          <Turn />
          <div class="board">
            <Fullness game={saved.game} />
            {isGathering(table) && <Invitation />}
            <PickPart />
            <Board />
            <AboutTable game={saved.game} />
          </div>
        </main>
        <EventLog session={session} />
        <Sides side={side} onChange={setSide} />
        <Credits />
        {move && (
          <MoveForm
            key={keyOf(move)}
            onAccepted={unstoreMove}
            {...{ move, failure, OddsPreview }}
            // A move that is answered after "Not now" must not close another form.
            onClose={() => setMove((now) => (now && keyOf(now) !== keyOf(move) ? now : undefined))}
          />
        )}
        {issued && <SeatLink issued={issued} onClose={() => session.forgetIssued()} />}
      </div>
    </TableContext.Provider>
  );
}
