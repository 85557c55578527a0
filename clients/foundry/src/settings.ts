/** What the module remembers. Every player can read a world setting, so no token is in one. */

import { type Game, type Seat, Theurgy } from "@theurgy/client";

import { registerOldSettings } from "./migrations";
import { outbox } from "./outbox";

declare global {
  interface AssumeHookRan {
    ready: never;
  }
  interface SettingConfig {
    "theurgy.service": string;
    "theurgy.operatorToken": string;
    "theurgy.table": string;
    "theurgy.tokens": string;
  }
}

export interface BoundTable {
  game: Game;
  tableId: string;
}

/** The service writes its address into the manifest that it serves. */
function installedFrom(): string | undefined {
  const flags = game.modules.get("theurgy").flags as { theurgy?: { service?: string } } | undefined;
  return flags?.theurgy?.service;
}

export function registerSettings(onChange: () => void): void {
  const hidden = { type: String, default: "", config: false } as const;
  game.settings.register("theurgy", "service", {
    name: "Service address",
    hint: "Where every player's browser can reach Theurgy.",
    scope: "world",
    config: true,
    type: String,
    default: installedFrom() ?? "http://127.0.0.1:8000",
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
  game.settings.register("theurgy", "tokens", { ...hidden, scope: "client", onChange });
  registerOldSettings();
}

export function serviceUrl(): string {
  return game.settings.get("theurgy", "service").trim().replace(/\/+$/, "");
}

export function service(): Theurgy {
  const operatorToken = game.settings.get("theurgy", "operatorToken");
  return new Theurgy(serviceUrl(), {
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

/** A browser's settings are shared, so what belongs to a seat is stored by service, table and user. */
function seatKey(tableId: string): string {
  return [game.settings.get("theurgy", "service"), tableId, game.user.id].join(" ");
}

function tokens(): Record<string, string | undefined> {
  return JSON.parse(game.settings.get("theurgy", "tokens") || "{}") as Record<string, string>;
}

export async function saveToken(tableId: string, token: string | undefined): Promise<void> {
  const kept = { ...tokens(), [seatKey(tableId)]: token };
  await game.settings.set("theurgy", "tokens", JSON.stringify(kept));
}

export function mySeat(): Seat | undefined {
  const table = boundTable();
  const token = table && tokens()[seatKey(table.tableId)];
  return token ? service().seat({ ...table, token }) : undefined;
}

export function requireTable(): BoundTable {
  const bound = boundTable();
  if (!bound) throw new Error("This world has no table. A GM opens one with /theurgy new.");
  return bound;
}

export function requireSeat(): Seat {
  requireTable();
  const mine = mySeat();
  if (!mine) throw new Error("You have no seat. Type /theurgy join and the GM's join code.");
  return mine;
}
