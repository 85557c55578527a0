import { Outbox } from "@theurgy/client";

/** This browser's moves, for all its tabs. Merely naming `localStorage` throws if it is blocked. */
export const outbox = new Outbox({
  getItem: (name) => localStorage.getItem(name),
  setItem: (name, value) => localStorage.setItem(name, value),
  removeItem: (name) => localStorage.removeItem(name),
});
