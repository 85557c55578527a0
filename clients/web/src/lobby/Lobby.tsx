import type { Game, Starter } from "@theurgy/client";
import { useState } from "preact/hooks";

import { GAMES } from "../games";
import { Credits } from "../components/Credits";
import { Emblem } from "../components/Emblem";
import { savedSeats } from "../savedSeats";
import { ImportTable } from "./ImportTable";
import { NewTable } from "./NewTable";
import { Starters } from "./Starters";
import { PasteLink } from "./UseLink";
import { YourSeats } from "./YourSeats";

export function Lobby() {
  const [open, setOpen] = useState<{ game: Game; starter?: Starter } | "import">();
  const close = () => setOpen(undefined);
  return (
    <div class="outside">
      <main class="lobby">
        <h1>Theurgy</h1>
        <p class="lede">
          A table for two games of gods and sacrifice. Open one, send a link, and play.
        </p>
        <YourSeats title="Your tables" seats={savedSeats()} />
        <div class="games">
          {Object.entries(GAMES).map(([game, { title, author, pitch, rays }]) => (
            <section key={game} class={`game ${game}`}>
              <Emblem rays={rays} />
              <h2>{title}</h2>
              <p class="eyebrow">by {author}</p>
              <p>{pitch}</p>
              <button class="main" onClick={() => setOpen({ game: game as Game })}>
                Play {title}
              </button>
              <Starters
                game={game as Game}
                onChoose={(starter) => setOpen({ game: game as Game, starter })}
              />
            </section>
          ))}
        </div>
        <p class="aside">
          Invited, or coming back? <PasteLink /> Have an export?{" "}
          <button class="small" onClick={() => setOpen("import")}>
            Import a table
          </button>
        </p>
      </main>
      <Credits />
      {open === "import" ? (
        <ImportTable onClose={close} />
      ) : (
        open && <NewTable {...open} onClose={close} />
      )}
    </div>
  );
}
