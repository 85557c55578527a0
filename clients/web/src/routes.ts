/** Pages live in the URL's fragment, which a browser never sends, so no log sees a join code. */

import { type Game, plainLink } from "@theurgy/client";
import { useEffect, useState } from "preact/hooks";

import { isGame } from "./games";
import { SERVICE_URL } from "./service";

export interface Route {
  page: string;
  game: Game;
  tableId: string;
  /** `table`: a seat's id. `join`: the join code. `claim`: a token. `device`: `tokenId~token`. */
  last: string;
}

export function linkTo(
  page: "table" | "join" | "claim" | "device",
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
  // A link pasted into a chat often picks up tracking parameters, or the sentence's punctuation.
  const path = /^#[\w/.~ -]*/.exec(plainLink(hash))?.[0] ?? "";
  const [, page, game, tableId, last = ""] = path.replace(/[. ]+$/, "").split("/");
  return page && isGame(game) && tableId ? { page, game, tableId, last } : undefined;
}
