import assert from "node:assert/strict";
import { test } from "node:test";

import { matchKey, parseLink } from "../src/index.js";

test("a link gives the service's address with its prefix, however it was copied", () => {
  const table = { url: "https://example.org/theurgy", game: "enemy-gods", tableId: "ab12" };
  const joining = `Join us (<${table.url}/?from=chat#/join/enemy-gods/ab12/AB-CD>).`;
  assert.deepEqual(parseLink(joining), { ...table, joinCode: "AB-CD" });
  const claiming = `${table.url}/#/claim/enemy-gods/ab12/seat-1.x_y.`;
  assert.deepEqual(parseLink(claiming), { ...table, token: "seat-1.x_y" });
  assert.throws(() => parseLink(table.url), /not a table's join link/);
});

test("a link is read after a chat or a word processor has changed it", () => {
  for (const code of ["AB\u2013CD", "AB%E2%80%93CD", "A\u200bB-CD?utm_source=x", "AB-CD%E2%80%8E"])
    assert.equal(parseLink(`https://example.org/#/join/enemy-gods/ab12/${code}`).joinCode, "AB-CD");
});

test("a name matches however it was typed", () => {
  assert.equal(matchKey("\u200eZoe\u0308\u00a0O\u2019Hara\u2013Li "), matchKey("zoë o'hara-li"));
  assert.notEqual(matchKey("Zoe"), matchKey("Zoë"));
});
