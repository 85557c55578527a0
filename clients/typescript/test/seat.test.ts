import assert from "node:assert/strict";
import { test } from "node:test";

import { Theurgy } from "../src/index.js";
import { newTable, SERVICE } from "./relay.js";

test("a story is played, paid, exported, imported and deleted", async () => {
  const gm = await newTable();
  await gm.act("add-god", { id: "ember", name: "Ember", sphere: "craft" });
  await gm.act("add-hero", { id: "isa", name: "Isa", patron_id: "ember", hubris: 3 });
  await gm.act("start-session", {});
  const odds = await gm.odds("roll", { hero_id: "isa", base: "hubris", tn: 2 });
  assert.equal(odds.chance?.fraction, "1/2");
  const { events } = await gm.act("roll", { hero_id: "isa", base: "hubris" });
  await gm.act("mark-moment", { roll_id: events[0]?.roll?.id ?? "", note: "Reforged the gate" });
  const { payout_id = "" } = await gm.act("end-story", {});
  assert.equal((await gm.paid(payout_id)).moments[0]?.roll?.successes, 4);
  assert.match(await gm.transcript(), /Isa rolls 3 dice/);

  const copy = await new Theurgy(SERVICE).import("enemy-gods", await gm.export());
  await gm.deleteTable();
  await assert.rejects(gm.view(), { status: 404 });
  assert.equal((await copy.view()).gods[0]?.divinity.earned, 4);
});

test("the host acts for another seat, at an address typed with a slash", async () => {
  const theurgy = new Theurgy(` ${SERVICE}/ `);
  const gm = await theurgy.create("divine-right", { name: "One-shot", host_name: "Mara" });
  const joining = { join_code: gm.seated.join_code ?? "", name: "Jun" };
  const { seat_id } = (await theurgy.join("divine-right", gm.credentials.tableId, joining)).seated;
  const { table } = await gm
    .actingFor(seat_id)
    .act("rename-seat", { name: "June" }, { includeTable: true });
  assert.deepEqual(table?.you, { id: seat_id, name: "June", role: "player" });
});

test("a second device writes metadata, and is revoked", async () => {
  const gm = await newTable();
  const { token = "" } = await gm.act("add-token", { name: "Tablet" });
  const tablet = new Theurgy(SERVICE).seat({ ...gm.credentials, token });
  await tablet.act("set-metadata", { metadata: { scene: "Harbour" } });
  const [, added] = await gm.listTokens();
  assert.equal(added?.name, "Tablet");
  await gm.revokeToken(added.id);
  await assert.rejects(tablet.briefView(), { status: 401 });
  assert.deepEqual((await gm.briefView()).metadata, { scene: "Harbour" });
});

test("what the types forbid, the service refuses", async () => {
  const gm = await newTable();
  // @ts-expect-error: this action is the other game's.
  await assert.rejects(gm.act("roll-sacrifice", {}), { status: 404 });
  // @ts-expect-error: a God needs a sphere.
  await assert.rejects(gm.act("add-god", { name: "Ember" }), { status: 422 });
});

test("a bad address or token is named before anything is sent", () => {
  assert.throws(() => new Theurgy("localhost:8000"), /not a service's address/);
  const credentials = { game: "enemy-gods", tableId: "t", token: "abc…" } as const;
  assert.throws(() => new Theurgy(SERVICE).seat(credentials), /Copy it again/);
});
