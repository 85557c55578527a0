import { Outbox } from "@theurgy/client";

import { isEmbedded } from "../isEmbedded";

/** Frames keep their moves apart, and each shows and sends only those of the tokens it was lent. */
const own = (name: string) => (isEmbedded ? `${name} embedded` : name);

/** This browser's moves, for all its tabs. Merely naming `localStorage` throws if it is blocked. */
export const outbox = new Outbox({
  getItem: (name) => localStorage.getItem(own(name)),
  setItem: (name, value) => localStorage.setItem(own(name), value),
  removeItem: (name) => localStorage.removeItem(own(name)),
});
