import { TheurgyError } from "./errors.js";
import { plainText } from "./pastedText.js";
import type { Game } from "./types.js";

/** `url` is the service's address, with any path prefix. A seat link has a `token`. */
export type Link = { url: string; game: Game; tableId: string } & (
  { joinCode: string; token?: undefined } | { token: string; joinCode?: undefined }
);

const LINK =
  /(https?:\/\/[^\s#?]+?)\/?(?:\?[^\s#]*)?#\/(join|claim)\/(divine-right|enemy-gods)\/(\w+)\/([\w.-]*[\w-])/;

/** Without the marks that copying adds, which a browser percent-encodes in the fragment. */
export function plainLink(text: string): string {
  const decode = (escapes: string) => new URLSearchParams(`x=${escapes}`).get("x") ?? "";
  return plainText(text.replace(/#\/.*/s, (hash) => hash.replace(/(%[\da-f]{2})+/gi, decode)));
}

/** Reads a link of the web table's, with whatever words or punctuation were copied along. */
export function parseLink(text: string): Link {
  const [, url, page, game, tableId = "", last = ""] = LINK.exec(plainLink(text)) ?? [];
  if (!url) throw new TheurgyError("This is not a table's join link or seat link.");
  const table = { url, game: game as Game, tableId };
  return page === "join" ? { ...table, joinCode: last } : { ...table, token: last };
}
