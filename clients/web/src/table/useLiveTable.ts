import { useEffect, useReducer, useState } from "preact/hooks";

import type { SavedSeat } from "../savedSeats";
import { LiveTable } from "./LiveTable";

export function useLiveTable(saved: SavedSeat): LiveTable {
  const [, redraw] = useReducer<number, undefined>((count) => count + 1, 0);
  const [live] = useState(() => {
    // A reload brings hundreds of events at once, so renders are batched.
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
    const onPageStateChange = () => (document.hidden ? live.pollInBackground() : live.open());
    const listening = new AbortController();
    for (const change of ["online", "offline", "visibilitychange"]) {
      addEventListener(change, onPageStateChange, { signal: listening.signal });
    }
    onPageStateChange();
    return () => {
      listening.abort();
      live.close();
    };
  }, [live]);
  return live;
}
