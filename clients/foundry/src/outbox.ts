/** A command that is typed again after its answer was lost counts once. */

import { Outbox } from "@theurgy/client";

import { whisperPrivately } from "./chat/private";
import { notifyError } from "./notifications";

/** Users can share a browser. */
const own = (name: string) => `${name} ${game.user.id}`;

export const outbox = new Outbox({
  getItem: (name) => localStorage.getItem(own(name)),
  setItem: (name, value) => localStorage.setItem(own(name), value),
  removeItem: (name) => localStorage.removeItem(own(name)),
});

outbox.on("landed", ({ move }) => {
  whisperPrivately([`Your earlier ${move.label ?? "move"} had landed, and counts once.`]).catch(
    notifyError,
  );
});
