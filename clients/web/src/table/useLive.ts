import { useEffect, useReducer, useState } from "preact/hooks";

import type { SavedSeat } from "../seatbook";
import { LiveTable } from "./live";

export function useLive(saved: SavedSeat): LiveTable {
  const [, redraw] = useReducer<number, undefined>((count) => count + 1, 0);
  const [live] = useState(() => {
    // A reload brings hundreds of events at once, which are worth one drawing and not hundreds.
    let due: ReturnType<typeof setTimeout> | undefined;
    return new LiveTable(saved, () => {
      due ??= setTimeout(() => {
        due = undefined;
        redraw(undefined);
      });
    });
  });
  useEffect(() => {
    // A phone that slept has lost its stream without being told.
    const wake = () => {
      if (!document.hidden) live.open();
    };
    live.open();
    addEventListener("online", live.open);
    addEventListener("offline", live.open);
    document.addEventListener("visibilitychange", wake);
    return () => {
      live.close();
      removeEventListener("online", live.open);
      removeEventListener("offline", live.open);
      document.removeEventListener("visibilitychange", wake);
    };
  }, [live]);
  return live;
}
