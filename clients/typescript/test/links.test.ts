import assert from "node:assert/strict";
import { test } from "node:test";

import { parseLink } from "../src/index.js";

test("a link gives the service's address with its prefix, however it was copied", () => {
  const table = { url: "https://example.org/theurgy", game: "enemy-gods", tableId: "ab12" };
  const joining = `Join us (<${table.url}/?from=chat#/join/enemy-gods/ab12/AB-CD>).`;
  assert.deepEqual(parseLink(joining), { ...table, joinCode: "AB-CD" });
  const claiming = `${table.url}/#/claim/enemy-gods/ab12/seat-1.x_y.`;
  assert.deepEqual(parseLink(claiming), { ...table, token: "seat-1.x_y" });
  assert.throws(() => parseLink(table.url), /not a table's join link/);
});
