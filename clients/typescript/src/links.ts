import { TheurgyError } from "./errors.js";
import type { Game } from "./types.js";

/** `url` is the service's address, with any path prefix. A seat link has a `token`. */
export type Link = { url: string; game: Game; tableId: string } & (
  { joinCode: string; token?: undefined } | { token: string; joinCode?: undefined }
);

const LINK =
  /(https?:\/\/[^\s#?]+?)\/?(?:\?[^\s#]*)?#\/(join|claim)\/(divine-right|enemy-gods)\/(\w+)\/([\w.-]*[\w-])/;

/** Reads a link of the web table's, with whatever words or punctuation were copied along. */
export function parseLink(text: string): Link {
  const [, url, page, game, tableId = "", last = ""] = LINK.exec(text) ?? [];
  if (!url) throw new TheurgyError("This is not a table's join link or seat link.");
  const table = { url, game: game as Game, tableId };
  return page === "join" ? { ...table, joinCode: last } : { ...table, token: last };
}
