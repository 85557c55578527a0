import { useEffect, useReducer, useState } from "preact/hooks";

import type { SavedSeat } from "../savedSeats";
import { TableSession } from "./TableSession";

/** A browser allows six connections to a host, and each stream holds one. */
const MOST_STREAMING_TABS = 3;

export function useTableSession(saved: SavedSeat): TableSession {
  const [, redraw] = useReducer<number, undefined>((count) => count + 1, 0);
  const [session] = useState(() => {
    // Events and their patch come together, so renders are batched.
    let due: ReturnType<typeof setTimeout> | undefined;
    return new TableSession(saved, () => {
      due ??= setTimeout(() => {
        due = undefined;
        redraw(undefined);
      });
    });
  });
  useEffect(() => followPageState(session), [session]);
  return session;
}

/** A hidden tab keeps its stream while it is among the last few shown, and otherwise polls. */
function followPageState(session: TableSession): () => void {
  const tabs = new BroadcastChannel("theurgy-streams");
  const thisTab = Math.random();
  const shownSince = new Set<unknown>();
  const releaseStream = () => {
    const keeps = session.status === "live" && shownSince.size < MOST_STREAMING_TABS;
    if (document.hidden && !keeps) session.poll();
  };
  const onPageStateChange = () => {
    if (document.hidden) {
      releaseStream();
      return;
    }
    shownSince.clear();
    tabs.postMessage(thisTab);
    // A phone that slept, or changed networks, has lost its stream without being told.
    session.open();
  };
  tabs.onmessage = ({ data }) => {
    shownSince.add(data);
    releaseStream();
  };
  const listening = new AbortController();
  for (const change of ["online", "offline", "visibilitychange"]) {
    addEventListener(change, onPageStateChange, { signal: listening.signal });
  }
  session.attach(listening.signal);
  onPageStateChange();
  return () => {
    listening.abort();
    tabs.close();
    session.close();
  };
}
