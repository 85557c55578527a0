import type { Table } from "@theurgy/client";
import { useEffect, useMemo, useState } from "preact/hooks";

import { useMoveAlerts } from "../alerts/useMoveAlerts";
import { Credits } from "../components/Credits";
import * as divineRight from "../divine-right/Board";
import * as enemyGods from "../enemy-gods/Board";
import { MoveForm } from "../moves/MoveForm";
import type { Target } from "../moves/offers";
import { offerLoader } from "../moves/useOffers";
import { useOpenForm } from "../moves/useOpenForm";
import { EventLog } from "../story/EventLog";
import { AboutTable } from "./AboutTable";
import { type TableContextValue, TableContext } from "./context";
import { Fullness } from "./Fullness";
import { Invitation } from "./Invitation";
import { PickPart } from "./PickPart";
import { SeatLink } from "./SeatLink";
import { type Side, Sides } from "./Sides";
import { withNamesakes } from "./subjects";
import { TableHeader } from "./TableHeader";
import type { TableSession } from "./TableSession";
import { Turn } from "./Turn";

const BOARDS = { "divine-right": divineRight, "enemy-gods": enemyGods };

interface Props {
  session: TableSession;
  view: Table;
  /** A move to begin with, whose button was on the page that embeds this one. */
  first?: Target;
}

/** Everything that a seat sees, and the one form that it may have open. */
export function TableLayout({ session, view, first }: Props) {
  const [side, setSide] = useState<Side>("board");
  const { seat, saved, issued, events } = session;
  const table = useMemo(() => withNamesakes(view), [view]);
  const loadOffers = useMemo(() => offerLoader(seat), [seat, table.version]);
  const { form, start, ask } = useOpenForm(session, table, loadOffers);
  useEffect(() => first && ask(first), []);
  useMoveAlerts(session, table);
  const { Board, OddsPreview, FirstRoll } = BOARDS[saved.game];

  const undone = new Set(events.flatMap((event) => event.undone?.version ?? []));
  const context: TableContextValue = { table, loadOffers, events, undone, seat, session, start };
  return (
    <TableContext.Provider value={context}>
      <div class={`table-layout ${saved.game} showing-${side}`} data-version={table.version}>
        <TableHeader saved={saved} />
        <main>
          <Turn FirstRoll={FirstRoll} />
          <div class="board">
            <Fullness game={saved.game} />
            <Board>
              <PickPart />
              <Invitation isFoldable />
            </Board>
            <AboutTable game={saved.game} />
          </div>
        </main>
        <EventLog />
        <Sides side={side} onChange={setSide} />
        <Credits />
        {form && <MoveForm key={form.name} {...form} OddsPreview={OddsPreview} />}
        {issued && <SeatLink issued={issued} onClose={() => session.forgetIssued()} />}
      </div>
    </TableContext.Provider>
  );
}
