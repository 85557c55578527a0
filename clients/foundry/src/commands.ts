/** The chat commands. Any other verb is an action, which the service validates. */

import {
  type Game,
  type LegalAction,
  type NewTable,
  ProblemError,
  type Table,
} from "@theurgy/client";

import { link, selectedIds } from "./actors";
import { whisperPrivately } from "./chat/private";
import { whisper } from "./chat/text";
import { overview, usage } from "./help";
import { newTableBody } from "./newTable";
import { offersOf, unfinishedOffer, valuesFor } from "./offers";
import { type Command, parseTyped } from "./parser";
import { bindTable, mySeat, requireSeat, requireTable, saveToken, service } from "./settings";
import { currentView } from "./stream";
import { openTable, showToken } from "./windows";

const GAMES: Game[] = ["enemy-gods", "divine-right"];

export async function runCommand({ verb, rest }: Command): Promise<void> {
  const [first = "", second = ""] = rest.split(/\s+/);
  if (verb === "new") return createTable(parseGame(first), rest.slice(first.length));
  if (verb === "bind") return bind(parseGame(first), second);
  if (verb === "join") return join(rest);
  if (verb === "claim") return claim(first);
  if (verb === "table") return openTable();
  if (verb === "link" || verb === "unlink") {
    return link(requireSeat(), await currentView(requireSeat()), rest, verb === "link");
  }
  if (verb === "" || verb === "help") return help(first, rest.slice(first.length));
  return act(verb, rest);
}

function parseGame(name: string): Game {
  if (!game.user.isGM) throw new Error("Only a GM can choose this world's table.");
  const found = GAMES.find((each) => each === name.toLowerCase());
  if (!found) throw new Error(`Name the game first: ${GAMES.join(" or ")}.`);
  return found;
}

async function createTable(gameName: Game, typed: string): Promise<void> {
  const body = { name: game.world.title, host_name: game.user.name, ...newTableBody(typed) };
  const { credentials } = await service()
    .create(gameName, body as NewTable)
    .catch((error: unknown) => {
      throw explained(error, []);
    });
  await saveToken(credentials.tableId, credentials.token);
  await bindTable(credentials);
  await help("");
}

async function bind(gameName: Game, tableId: string): Promise<void> {
  if (!/^\w+$/.test(tableId)) throw new Error("Give the table's id after the game.");
  await bindTable({ game: gameName, tableId });
  await whisper([`This world now plays at table ${tableId}.`]);
}

async function join(code: string): Promise<void> {
  const { game: gameName, tableId } = requireTable();
  if (mySeat()) throw new Error("You already have a seat. To give it up: /theurgy leave");
  const joined = await service().join(gameName, tableId, { join_code: code, name: game.user.name });
  await saveToken(tableId, joined.credentials.token);
  await help("");
}

async function claim(token: string): Promise<void> {
  const claimed = service().seat({ ...requireTable(), token });
  await claimed.briefView();
  await saveToken(claimed.credentials.tableId, token);
  await help("");
}

function notOpen(view: Table, action: string): Error {
  const why = view.blocked_actions?.find(({ actions }) => actions.includes(action))?.reason;
  return new Error(`${action} is not open to you now. ${why ?? ""}`.trim());
}

async function help(action: string, typed = ""): Promise<void> {
  const mine = requireSeat();
  const view = await currentView(mine);
  if (action) {
    const offers = await offersOf(mine, view, action, parseTyped(typed));
    if (!offers.length) throw notOpen(view, action);
    // Their labels and choices can quote a whisper or a secret roll.
    return whisperPrivately(offers.flatMap(usage));
  }
  const awaited = view.legal_actions.filter((entry) => entry.awaited);
  const offers = await Promise.all(awaited.map((entry) => offersOf(mine, view, entry.action)));
  // What the table waits for may be a secret.
  await whisperPrivately(overview(view, offers.flat()));
}

/** A form has no words for a field or an action that it lacks, but a typed command can name one. */
function explained(error: unknown, offers: LegalAction[]): unknown {
  if (!(error instanceof ProblemError)) return error;
  const known = offers.flatMap(({ inputs }) => inputs.map(({ name }) => name));
  const isStray = error.errors.some(({ field }) => !known.includes(/^\w*/.exec(field)?.[0] ?? ""));
  return isStray ? new Error(error.message) : error;
}

async function act(action: string, line: string): Promise<void> {
  const mine = requireSeat();
  const view = await currentView(mine);
  const typed = parseTyped(line, action);
  const offers = await offersOf(mine, view, action, typed);
  // Only its offers can say what a bare name stands for.
  if (!offers.length && typed.names.length) throw notOpen(view, action);
  const values = valuesFor(offers, typed, selectedIds(view));
  // Names alone may leave a choice to make, such as between two Devotions.
  const unfinished = !typed.pairs.length && !typed.words && unfinishedOffer(offers, values);
  if (unfinished) return openTable(unfinished);
  const label = view.legal_actions.find((each) => each.action === action)?.label;
  const { token, events } = await mine
    .submit(action, values, { intent: line || action, label })
    .catch((error: unknown) => {
      throw explained(error, offers);
    });
  if (!token) return;
  if (action === "new-token" && events[0]?.seat?.id === view.you.id)
    await saveToken(view.table_id, token);
  await showToken(token);
}
