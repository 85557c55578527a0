import { useState } from "preact/hooks";

import { GAMES } from "../games";
import { MoveButton } from "../moves/Moves";
import { Sigil } from "../pieces/Sigil";
import type { SavedSeat } from "../seatbook";
import { counted } from "../words";
import { useTable } from "./context";
import { roleOf, Seats } from "./Seats";
import { TableMenu } from "./TableMenu";

export function Masthead({ saved }: { saved: SavedSeat }) {
  const { table } = useTable();
  const [open, setOpen] = useState<"seats" | "menu">();
  const close = () => setOpen(undefined);
  const game = GAMES[saved.game];
  return (
    <header class="masthead">
      <a href="#/" aria-label="All your tables">
        <Sigil rays={game.rays} />
      </a>
      <div class="titles">
        <h1>{table.name}</h1>
        <p>
          {game.title} · You are <bdi>{table.you.name}</bdi> ({roleOf(table, table.you)})
          {table.dice.mode !== "fair" && ` · ${table.dice.mode} dice`}
        </p>
      </div>
      <div class="moves">
        <MoveButton action="undo" look="quiet" />
        <button class="quiet" onClick={() => setOpen("seats")}>
          {counted(table.seats.length, "seat")}
        </button>
        <button class="quiet" onClick={() => setOpen("menu")}>
          Menu
        </button>
      </div>
      {open === "seats" && <Seats onClose={close} />}
      {open === "menu" && <TableMenu saved={saved} onClose={close} />}
    </header>
  );
}
