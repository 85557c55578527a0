import { useState } from "preact/hooks";

import { GAMES } from "../games";
import { MoveButton } from "../moves/Moves";
import { Emblem } from "../components/Emblem";
import type { SavedSeat } from "../savedSeats";
import { pluralize } from "../format";
import { useTable } from "./context";
import { roleOf, Seats } from "./Seats";
import { TableMenu } from "./TableMenu";

export function TableHeader({ saved }: { saved: SavedSeat }) {
  const { table } = useTable();
  const [open, setOpen] = useState<"seats" | "menu">();
  const close = () => setOpen(undefined);
  const game = GAMES[saved.game];
  return (
    <header class="table-header">
      <a href="#/" aria-label="All your tables">
        <Emblem rays={game.rays} />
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
          {pluralize(table.seats.length, "seat")}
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
