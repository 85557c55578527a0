/** Pages live in the URL's fragment, which a browser never sends, so no log sees a join code. */

import { type Game, plainLink } from "@theurgy/client";
import { useEffect, useState } from "preact/hooks";

import { isGame } from "./games";
import { SERVICE_URL } from "./service";

export interface Route {
  page: string;
  game: Game;
  tableId: string;
  /** `table`: a seat's id. `join`: the join code. `claim`: a token. `device`, `spare`: `tokenId~token`. */
  last: string;
}

export function linkTo(
  page: "table" | "join" | "claim" | "device" | "spare",
  at: { game: string; tableId: string },
  last: string,
): string {
  return `${SERVICE_URL}/#/${page}/${at.game}/${at.tableId}/${last}`;
}

export function useRoute(): Route | undefined {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = () => {
      setHash(location.hash);
      scrollTo(0, 0);
    };
    addEventListener("hashchange", follow);
    setHash(location.hash);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return routeOf(hash);
}

export function pastedRoute(text: string): Route {
  const [, url, hash = ""] = /(https?:[^\s#?]+?)\/?(?:\?\S*)?(#\/\S*)/.exec(plainLink(text)) ?? [];
  const route = routeOf(hash);
  if (!route) throw new Error("This is not a table's join link or seat link.");
  if (url !== SERVICE_URL) throw new Error(`This page plays only at the tables of ${SERVICE_URL}.`);
  return route;
}

function routeOf(hash: string): Route | undefined {
  // A link pasted into a chat often picks up tracking parameters, or the sentence's punctuation.
  const path = /^#[\w/.~ -]*/.exec(plainLink(hash))?.[0] ?? "";
  const [, page, game, tableId, last = ""] = path.replace(/[. ]+$/, "").split("/");
  return page && isGame(game) && tableId ? { page, game, tableId, last } : undefined;
}
