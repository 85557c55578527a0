import { useLayoutEffect, useRef } from "preact/hooks";

import { LatestMove } from "../story/EventLog";

export type Side = "board" | "story";

/** A phone's bottom bar. The story opens at its newest line, and the board where it was left. */
export function Sides({ side, onChange }: { side: Side; onChange: (side: Side) => void }) {
  const boardScroll = useRef(0);
  useLayoutEffect(() => scrollTo(0, side === "board" ? boardScroll.current : 0), [side]);
  const showStory = () => {
    if (side === "board") boardScroll.current = scrollY;
    else scrollTo(0, 0);
    onChange("story");
  };
  return (
    <nav class="sides" aria-label="Board or story">
      <LatestMove />
      <button aria-pressed={side === "board"} onClick={() => onChange("board")}>
        Board
      </button>
      <button aria-pressed={side === "story"} onClick={showStory}>
        Story
      </button>
    </nav>
  );
}
