import type { Game } from "@theurgy/client";
import type { ComponentChildren } from "preact";

import { GAMES } from "../games";
import { Credits } from "../pieces/Credits";
import { Sigil } from "../pieces/Sigil";

/** The page for someone who is at a table's door, and not in a seat. */
export function Porch({
  game,
  title,
  children,
}: {
  game: Game;
  title: string;
  children: ComponentChildren;
}) {
  return (
    <div class={`outside ${game}`}>
      <main class="porch">
        <a href="#/" aria-label="All your tables">
          <Sigil rays={GAMES[game].rays} />
        </a>
        <p class="eyebrow">{GAMES[game].title}</p>
        <h1>{title}</h1>
        <div class="paper">{children}</div>
      </main>
      <Credits />
    </div>
  );
}
