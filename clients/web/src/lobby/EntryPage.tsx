import type { Game } from "@theurgy/client";
import type { ComponentChildren } from "preact";

import { GAMES } from "../games";
import { Credits } from "../components/Credits";
import { Emblem } from "../components/Emblem";

/** The page frame for someone with no seat: joining, claiming, connecting or removed. */
export function EntryPage({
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
      <main class="entry-page">
        <a href="#/" aria-label="All your tables">
          <Emblem rays={GAMES[game].rays} />
        </a>
        <p class="eyebrow">{GAMES[game].title}</p>
        <h1>{title}</h1>
        <div class="paper">{children}</div>
      </main>
      <Credits />
    </div>
  );
}
