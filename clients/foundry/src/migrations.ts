/** What earlier releases of the module saved, in today's shape. */

import type { Mark } from "./chat/flags";

declare global {
  interface SettingConfig {
    "theurgy.posted": string;
  }
}

/** Foundry reads a saved setting only once it is registered. */
export function registerOldSettings(): void {
  const hidden = { type: String, default: "", config: false } as const;
  game.settings.register("theurgy", "posted", { ...hidden, scope: "world" });
}

/** 0.1.0 kept the last event that reached chat in a world setting, without its time. */
export function oldMarks(tableId: string): Mark[] {
  const [table, id = ""] = game.settings.get("theurgy", "posted").split(" ");
  return table === tableId ? [{ id, version: parseInt(id), at: "9999" }] : [];
}
