import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";

import { type LiveStatus, type TableEvent, Theurgy } from "../src/index.js";
import { answerWith, cutAfter, newTable, relayed, SERVICE, staySilent } from "./relay.js";

/** Changes the patches of the next streams, one change to each. */
function corrupt(t: TestContext, changes: [from: string, to: string][]) {
  const realFetch = fetch;
  t.mock.method(globalThis, "fetch", async (url: string, init: RequestInit) => {
    const real = await realFetch(url, init);
    const change = url.includes("/stream") && changes.shift();
    if (!change) return real;
    const edit = new TransformStream<string, string>({
      transform: (text, output) => output.enqueue(text.replaceAll(...change)),
    });
    const text = real.body?.pipeThrough(new TextDecoderStream()).pipeThrough(edit);
    return new Response(text?.pipeThrough(new TextEncoderStream()), real);
  });
}

test("a live table equals the brief view after each move, and leaves old views alone", async (t) => {
  const gm = await newTable();
  const live = gm.live();
  t.after(() => live.close());
  const first = await live.until();
  const copy = structuredClone(first);
  const [heard, made]: [TableEvent[], TableEvent[]] = [[], []];
  const versions: number[] = [];
  live.on("event", (event) => heard.push(event));
  const stop = live.on("change", ({ version }) => versions.push(version));
  for (const [action, body] of [
    ["add-god", { id: "ember", name: "Ember", sphere: "craft" }],
    ["add-hero", { id: "isa", name: "Isa", patron_id: "ember", hubris: 3 }],
    ["start-session", {}],
    ["roll", { hero_id: "isa", base: "hubris" }],
    ["undo", {}],
  ] as const) {
    const { version, events } = await gm.perform(action, body);
    made.push(...events);
    assert.deepEqual(await live.until((table) => table.version === version), await gm.briefView());
    if (action === "add-hero") stop();
  }
  assert.deepEqual([heard, versions, first], [made, [2, 3], copy]);
  assert.equal(live.table?.seats, first.seats);
});

test("a live table that is cut, refused and left silent tells exactly the log", async (t) => {
  const gm = await newTable();
  await gm.batch({
    actions: Array.from({ length: 30 }, (_, nth) => ({ "add-place": { name: `Île 🔥 ${nth}` } })),
  });
  const viewBytes = JSON.stringify(await gm.briefView()).length;
  const faults = [cutAfter(viewBytes + 1500), answerWith(503), cutAfter(700), staySilent];
  const { theurgy, state } = await relayed(faults);
  const live = theurgy.seat(gm.credentials).live({ after: "0", silenceMs: 1500 });
  t.after(() => live.close());
  const [heard, statuses]: [TableEvent[], LiveStatus[]] = [[], []];
  live.on("event", (event) => heard.push(event));
  live.on("status", (status) => statuses.push(status));
  await live.until();
  const { version } = await gm.act("add-place", { name: "Weir" });
  await new Promise((done) => live.on("event", (event) => event.version === version && done(null)));
  assert.deepEqual([heard, live.table], [(await gm.events()).events, await gm.briefView()]);
  assert.deepEqual(
    [(await state()).pending, statuses.slice(0, 3)],
    [0, ["live", "reconnecting", "live"]],
  );
});

test("a patch that does not fit is never shown, and a fresh view follows", async (t) => {
  const gm = await newTable();
  corrupt(t, [
    ['"/cursor"', '"/nothing"'],
    ['"/places/', '"/nothing/here/'],
  ]);
  const { theurgy, state } = await relayed([]);
  const live = theurgy.seat(gm.credentials).live({ after: "1" });
  t.after(() => live.close());
  await live.until();
  const heard: number[] = [];
  live.on("event", ({ version }) => heard.push(version));
  for (const name of ["Weir", "Ford", "Mill"]) {
    const { version } = await gm.act("add-place", { name });
    assert.deepEqual(await live.until((table) => table.version === version), await gm.briefView());
  }
  assert.deepEqual([heard, (await state()).requests.length], [[2, 3, 4], 3]);
});

test("a live table ends when its seat is removed or its table is deleted", async () => {
  const gm = await newTable();
  const joining = { join_code: gm.seated.join_code ?? "", name: "Jun" };
  const jun = await new Theurgy(SERVICE).join("enemy-gods", gm.credentials.tableId, joining);
  const [juns, gms] = [jun.live(), gm.live()];
  await Promise.all([juns.until(), gms.until()]);
  await gm.act("remove-seat", { seat_id: jun.seated.seat_id });
  await assert.rejects(
    juns.until(() => false),
    { status: 401 },
  );
  await gm.deleteTable();
  await assert.rejects(
    gms.until(() => false),
    { status: 404 },
  );
  await assert.rejects(gm.live().until(), { status: 404 });
  assert.deepEqual([juns.status, gms.status], ["closed", "closed"]);
});

test("a live table can be closed before it connects, in a listener, by a signal and twice", async () => {
  const gm = await newTable();
  await gm.act("add-place", { name: "Weir" });
  const [early, aborted] = [gm.live(), gm.live({ signal: AbortSignal.abort() })];
  early.close();
  early.close();
  const leaving = new AbortController();
  const [signalled, listening] = [gm.live({ signal: leaving.signal }), gm.live({ after: "0" })];
  let heard = 0;
  listening.on("event", () => {
    heard++;
    listening.close();
  });
  await signalled.until();
  await assert.rejects(
    signalled.until(() => false, { signal: AbortSignal.timeout(1) }),
    { name: "TimeoutError" },
  );
  leaving.abort();
  for (const live of [early, aborted, signalled, listening]) {
    await assert.rejects(
      live.until(() => false),
      /closed/,
    );
    assert.deepEqual([live.status, live.error], ["closed", undefined]);
  }
  assert.equal(heard, 1);
});

test("brief views, waiting, past versions, inputs on demand and the log backward", async () => {
  const gm = await newTable();
  const before = await gm.briefView();
  const waiting = gm.briefView({ since: before.version, wait: 20 });
  const god = { id: "ember", name: "Ember", sphere: "craft" };
  const { table } = await gm.act("add-god", god, { includeTable: true, brief: true });
  assert.deepEqual([await waiting, await gm.briefView({ at: before.version })], [table, before]);
  assert.deepEqual(
    table?.legal_actions.flatMap(({ inputs }) => inputs),
    [],
  );

  await gm.act("add-god", { ...god, id: "frost", name: "Frost" });
  const { legal_actions } = await gm.legalActions("correct-god", { subjectId: "frost" });
  const choices = legal_actions[0]?.inputs.find(({ name }) => name === "god_id")?.choices;
  assert.deepEqual(choices, [{ value: "frost", label: "Frost" }]);

  const last = await gm.lastEvents({ last: 1 });
  const rest = await gm.lastEvents({ last: 100, before: last.events[0]?.id });
  assert.deepEqual([...rest.events, ...last.events], (await gm.events()).events);
  assert.deepEqual([last.has_earlier, rest.has_earlier], [true, false]);
});
