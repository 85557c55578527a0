/** What the module remembers. Every player can read a world setting, so no token is in one. */

import { type Game, type Seat, Theurgy } from "@theurgy/client";

import { outbox } from "./outbox";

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
    "theurgy.seen": string;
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
  game.settings.register("theurgy", "seen", { ...hidden, scope: "client" });
}

export function service(): Theurgy {
  const operatorToken = game.settings.get("theurgy", "operatorToken");
  return new Theurgy(game.settings.get("theurgy", "service"), {
    operatorToken,
    outbox,
    retries: 3,
  });
}

export function boundTable(): BoundTable | undefined {
  const table = game.settings.get("theurgy", "table");
  return table ? (JSON.parse(table) as BoundTable) : undefined;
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

/** A browser's settings are shared, so what belongs to a seat is stored by service, table and user. */
function seatKey(tableId: string): string {
  return [game.settings.get("theurgy", "service"), tableId, game.user.id].join(" ");
}

function stored(setting: "tokens" | "seen"): Record<string, string | undefined> {
  return JSON.parse(game.settings.get("theurgy", setting) || "{}") as Record<string, string>;
}

async function store(setting: "tokens" | "seen", tableId: string, value?: string): Promise<void> {
  const kept = { ...stored(setting), [seatKey(tableId)]: value };
  await game.settings.set("theurgy", setting, JSON.stringify(kept));
}

export function saveToken(tableId: string, token: string | undefined): Promise<void> {
  return store("tokens", tableId, token);
}

/** The id of the last event of this table that reached this browser. */
export function lastSeen(tableId: string): string | undefined {
  return stored("seen")[seatKey(tableId)];
}

export function saveLastSeen(tableId: string, eventId: string): Promise<void> {
  return store("seen", tableId, eventId);
}

export function mySeat(): Seat | undefined {
  const table = boundTable();
  const token = table && stored("tokens")[seatKey(table.tableId)];
  return token ? service().seat({ ...table, token }) : undefined;
}
