/** The table in another page's frame, on a seat that the page lends it by `postMessage`. */

import type { LegalAction } from "@theurgy/client";
import { useLayoutEffect, useReducer } from "preact/hooks";

import { isGame } from "./games";
import { isEmbedded } from "./isEmbedded";
import { type Target, targetOf } from "./moves/offers";
import type { SavedSeat } from "./savedSeats";
import { TablePage } from "./table/TablePage";

let lent: { seat: SavedSeat; port?: MessagePort; first?: Target; key: number } | undefined;
let onLent: (() => void) | undefined;

// Listening starts before the frame's `load`, which is when the page sends.
if (isEmbedded && parent !== window) {
  addEventListener("message", ({ data, source, ports: [port] }) => {
    if (source !== parent) return;
    const { seat, offer } = (data ?? {}) as { seat?: SavedSeat; offer?: LegalAction };
    if (!isGame(seat?.game) || !seat.token) return;
    const seen = offer?.inputs.flatMap(({ pinned, name, initial = "" }) =>
      pinned ? [{ name, value: initial }] : [],
    );
    const isNew =
      Boolean(offer) || seat.token !== lent?.seat.token || seat.seatId !== lent.seat.seatId;
    lent = {
      seat,
      port,
      first: offer && { ...targetOf(offer), seen },
      key: (lent?.key ?? 0) + Number(isNew),
    };
    onLent?.();
  });
  addEventListener("saveseat", (event) => {
    const { tableId, token } = (event as CustomEvent<SavedSeat>).detail;
    if (tableId !== lent?.seat.tableId) return;
    lent.seat = { ...lent.seat, token };
    lent.port?.postMessage({ token });
  });
}

export function EmbeddedSeat() {
  const [, redraw] = useReducer<number, undefined>((count) => count + 1, 0);
  useLayoutEffect(() => {
    onLent = () => redraw(undefined);
  }, []);
  return lent ? <TablePage key={lent.key} saved={lent.seat} first={lent.first} /> : null;
}
