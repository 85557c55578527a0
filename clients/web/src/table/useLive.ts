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
    // A phone that slept, or changed networks, has lost its stream without being told.
    const attend = () => (document.hidden ? live.doze() : live.open());
    const listening = new AbortController();
    for (const change of ["online", "offline", "visibilitychange"]) {
      addEventListener(change, attend, { signal: listening.signal });
    }
    attend();
    return () => {
      listening.abort();
      live.close();
    };
  }, [live]);
  return live;
}
