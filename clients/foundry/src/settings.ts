/** What the module remembers. Every player can read a world setting, so no token is in one. */

import { type Game, type Seat, Theurgy } from "@theurgy/client";

declare global {
  interface AssumeHookRan {
    ready: never;
  }
  interface SettingConfig {
    "theurgy.service": string;
    "theurgy.operatorToken": string;
    "theurgy.table": string;
    "theurgy.posted": string;
    "theurgy.tokens": string;
  }
}

export interface BoundTable {
  game: Game;
  tableId: string;
}

export function registerSettings(onChange: () => void): void {
  const hidden = { type: String, default: "", config: false } as const;
  game.settings.register("theurgy", "service", {
    name: "Service address",
    hint: "Where every player's browser can reach Theurgy.",
    scope: "world",
    config: true,
    type: String,
    default: "http://127.0.0.1:8000",
    onChange,
  });
  game.settings.register("theurgy", "operatorToken", {
    ...hidden,
    name: "Operator's token",
    hint: "Only for a GM, and only if the service asks for it before it opens a table.",
    scope: "client",
    config: true,
  });
  game.settings.register("theurgy", "table", { ...hidden, scope: "world", onChange });
  game.settings.register("theurgy", "posted", { ...hidden, scope: "world" });
  game.settings.register("theurgy", "tokens", { ...hidden, scope: "client", onChange });
}

export function service(): Theurgy {
  const operatorToken = game.settings.get("theurgy", "operatorToken");
  return new Theurgy(game.settings.get("theurgy", "service"), { operatorToken, retries: 3 });
}

export function boundTable(): BoundTable | undefined {
  const stored = game.settings.get("theurgy", "table");
  return stored ? (JSON.parse(stored) as BoundTable) : undefined;
}

export async function bindTable({ game: gameName, tableId }: BoundTable): Promise<void> {
  await game.settings.set("theurgy", "table", JSON.stringify({ game: gameName, tableId }));
}

/** The id of the last event of this table that reached chat. */
export function lastPosted(tableId: string): string | undefined {
  const [table, eventId] = game.settings.get("theurgy", "posted").split(" ");
  return table === tableId ? eventId : undefined;
}

export async function saveLastPosted(tableId: string, eventId: string): Promise<void> {
  await game.settings.set("theurgy", "posted", `${tableId} ${eventId}`);
}

/** A browser's settings are shared, so a token is stored by service, table and user. */
function tokenKey(tableId: string): string {
  return [game.settings.get("theurgy", "service"), tableId, game.user.id].join(" ");
}

function tokens(): Record<string, string | undefined> {
  return JSON.parse(game.settings.get("theurgy", "tokens") || "{}") as Record<string, string>;
}

export async function saveToken(tableId: string, token: string | undefined): Promise<void> {
  const kept = { ...tokens(), [tokenKey(tableId)]: token };
  await game.settings.set("theurgy", "tokens", JSON.stringify(kept));
}

export function mySeat(): Seat | undefined {
  const table = boundTable();
  const token = table && tokens()[tokenKey(table.tableId)];
  return token ? service().seat({ ...table, token }) : undefined;
}
