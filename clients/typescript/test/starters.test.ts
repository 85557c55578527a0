import assert from "node:assert/strict";
import { test } from "node:test";

import { Theurgy } from "../src/index.js";
import { SERVICE } from "./relay.js";

const NAMES = { name: "Friday", host_name: "Mara" };
const ids = (things: { id: string }[]) => things.map(({ id }) => id);

test("a starter's parts are free at a table that starts from it", async () => {
  const theurgy = new Theurgy(SERVICE);
  for (const game of ["enemy-gods", "divine-right"] as const) {
    const [starter] = await theurgy.starters(game);
    assert.equal(starter?.parts.length, 4);
    const gm = await theurgy.create(game, { ...NAMES, starter: starter.id });
    assert.deepEqual(ids((await gm.briefView()).free_parts), ids(starter.parts));
  }
});

test("a table starts from another's cast, given a token of that table", async () => {
  const theurgy = new Theurgy(SERVICE);
  const first = await theurgy.create("enemy-gods", { ...NAMES, starter: "long-ebb" });
  await first.act("add-god", { id: "ember", name: "Ember", sphere: "craft" });
  const { table_id, token } = first.seated;
  const second = await theurgy.create("enemy-gods", { ...NAMES, cast_from: { table_id, token } });
  assert.deepEqual(ids((await second.briefView()).gods), ids((await first.briefView()).gods));

  // @ts-expect-error: a cast needs a token.
  const refused = theurgy.create("enemy-gods", { ...NAMES, cast_from: { table_id } });
  await assert.rejects(refused, { status: 422 });
});
