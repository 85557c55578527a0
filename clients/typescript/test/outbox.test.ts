import assert from "node:assert/strict";
import { test } from "node:test";

import { EarlierMoveLandedError, Outbox, type OutboxStorage, Theurgy } from "../src/index.js";
import { answerWith, type Fault, loseTheAnswer, newTable, relayed, SERVICE } from "./relay.js";

const WEIR = { name: "Weir" };

function memory(): OutboxStorage & { items: Map<string, string> } {
  const items = new Map<string, string>();
  return {
    items,
    getItem: (name) => items.get(name) ?? null,
    setItem: (name, value) => void items.set(name, value),
    removeItem: (name) => void items.delete(name),
  };
}

async function behind(faults: Fault[], storage: OutboxStorage = memory()) {
  const gm = await newTable();
  const { url, order } = await relayed(faults);
  const restart = () => {
    const outbox = new Outbox(storage);
    const theurgy = new Theurgy(url, { outbox, retries: 0, operatorToken: "operator-secret" });
    const move = () => outbox.moves[0] ?? assert.fail("The outbox is empty.");
    return { outbox, theurgy, move, seat: theurgy.seat(gm.credentials) };
  };
  const places = async () => (await gm.briefView()).places.map(({ name }) => name);
  return { gm, restart, places, order, ...restart() };
}

test("a move that is made again after a restart counts once, and is told to have landed", async () => {
  const storage = memory();
  const { seat, restart, places } = await behind([loseTheAnswer], storage);
  await assert.rejects(seat.act("add-place", WEIR, { label: "A place" }));
  const later = restart();
  const told: unknown[] = [];
  later.outbox.on("landed", ({ move }) => told.push(move.label));
  await later.seat.act("add-place", WEIR);
  assert.deepEqual([await places(), told, storage.items.size], [["Weir"], ["A place"], 0]);
  await later.seat.act("add-place", WEIR);
  assert.deepEqual(await places(), ["Weir", "Weir"]);
});

test("a check makes no move, and a resend makes it once", async () => {
  const { seat, theurgy, move, places } = await behind([answerWith(502)]);
  await assert.rejects(seat.act("add-place", WEIR));
  assert.equal(await theurgy.check(move()), undefined);
  const missing = move();
  assert.deepEqual([missing.fate, await places()], ["missing", []]);
  await theurgy.resend(missing);
  await assert.rejects(theurgy.resend(missing), /no longer kept/);
  assert.deepEqual(await places(), ["Weir"]);
});

test("a changed move replaces its form's earlier one, unless that had landed", async () => {
  const { seat, places, order } = await behind([answerWith(502)]);
  const add = (name: string) => seat.act("add-place", { name }, { intent: "form" });
  await assert.rejects(add("Weir"));
  await add("Ford");
  await order(loseTheAnswer);
  await assert.rejects(add("Mill"));
  await assert.rejects(add("Moor"), EarlierMoveLandedError);
  await add("Moor");
  assert.deepEqual(await places(), ["Ford", "Mill", "Moor"]);
});

test("a refusal or a 429 leaves nothing behind, and equal moves at once are one", async () => {
  const { seat, outbox, places } = await behind([answerWith(429)]);
  await assert.rejects(seat.act("add-place", WEIR), { status: 429 });
  await assert.rejects(seat.act("end-session", {}), { status: 409 });
  assert.deepEqual(outbox.moves, []);
  await Promise.all([seat.act("add-place", WEIR), seat.act("add-place", WEIR)]);
  assert.deepEqual(await places(), ["Weir"]);
});

test("a move whose key may have expired is never resent", async (t) => {
  const { seat, theurgy, move } = await behind([loseTheAnswer]);
  await assert.rejects(seat.act("add-place", WEIR));
  const tomorrow = Date.now() + 24 * 3_600_000;
  t.mock.method(Date, "now", () => tomorrow);
  assert.equal(move().fate, "unknown");
  await assert.rejects(theurgy.resend(move()), /no longer kept/);
});

test("a full storage still keeps a move, in memory", async () => {
  const full = { ...memory(), setItem: () => assert.fail("Over quota") };
  const { seat, places } = await behind([loseTheAnswer], full);
  await assert.rejects(seat.act("add-place", WEIR), { name: "UnreachableError" });
  await seat.act("add-place", WEIR);
  assert.deepEqual(await places(), ["Weir"]);
});

test("a large import keeps its key, but not its body or the operator's token", async () => {
  const storage = memory();
  const { gm, theurgy, restart, move } = await behind([loseTheAnswer], storage);
  await gm.batch({
    actions: Array.from({ length: 25 }, () => ({ say: { text: "word ".repeat(1500) } })),
  });
  const exported = await gm.export();
  await assert.rejects(theurgy.import("enemy-gods", exported));
  const { key } = move();
  const stored = [...storage.items.values()].join();
  assert(stored.length < 1000 && !stored.includes("operator-secret"));
  const again = await restart().theurgy.import("enemy-gods", exported);
  const first = await new Theurgy(SERVICE).import("enemy-gods", exported, { idempotencyKey: key });
  assert.equal(again.seated.table_id, first.seated.table_id);
});

test("a fork that is asked for again is the same table, and stores no operator's token", async () => {
  const storage = memory();
  const { gm, seat, restart, move } = await behind([loseTheAnswer], storage);
  await assert.rejects(seat.fork());
  const { key } = move();
  assert(![...storage.items.values()].join().includes("operator-secret"));
  const again = await restart().seat.fork();
  const first = await gm.fork({ idempotencyKey: key, operatorToken: "operator-secret" });
  assert.equal(again.seated.table_id, first.seated.table_id);
});
