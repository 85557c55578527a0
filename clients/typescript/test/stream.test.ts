import assert from "node:assert/strict";
import { test } from "node:test";

import { type StreamStatus, Theurgy } from "../src/index.js";
import { answerWith, cutAfter, newTable, relayed, SERVICE, staySilent } from "./relay.js";

test("a stream that is cut mid-event, refused and left silent gives exactly the log", async () => {
  const gm = await newTable();
  await gm.batch({
    actions: Array.from({ length: 30 }, (_, nth) => ({ "add-place": { name: `Île 🔥 ${nth}` } })),
  });
  const { events } = await gm.events();
  const faults = [cutAfter(700), cutAfter(1501), answerWith(503), cutAfter(999), staySilent];
  const { theurgy, state } = await relayed(faults);
  const statuses: StreamStatus[] = [];
  const options = { silenceMs: 1000, onStatus: (status: StreamStatus) => statuses.push(status) };
  const streamed = [];
  for await (const event of theurgy.seat(gm.credentials).stream(options)) {
    if (streamed.push(event) === events.length) break;
  }
  assert.deepEqual(streamed, events);
  assert.equal((await state()).pending, 0);
  assert.deepEqual([statuses.includes("reconnecting"), statuses.at(-1)], [true, "live"]);
});

test("a stream starts after a view's cursor, and an abort ends it quietly", async () => {
  const gm = await newTable();
  const leaving = new AbortController();
  const stream = gm.stream({ after: (await gm.view()).cursor, signal: leaving.signal });
  const [first, { events }] = await Promise.all([
    stream.next(),
    gm.act("add-place", { name: "Weir" }),
  ]);
  assert.deepEqual(first.value, events[0]);
  const next = stream.next();
  leaving.abort();
  assert.equal((await next).done, true);
});

test("a removed seat's stream throws", async () => {
  const gm = await newTable();
  const joining = { join_code: gm.seated.join_code ?? "", name: "Jun" };
  const jun = await new Theurgy(SERVICE).join("enemy-gods", gm.credentials.tableId, joining);
  await assert.rejects(
    async () => {
      for await (const { seat } of jun.stream()) {
        if (seat?.name === "Jun") await gm.act("remove-seat", { seat_id: seat.id });
      }
    },
    { status: 401 },
  );
});

test("a stream's address works with no token", async () => {
  const gm = await newTable();
  const url = await gm.streamUrl();
  const response = await fetch(url);
  await response.body?.cancel();
  assert.deepEqual([response.status, url.includes(gm.credentials.token)], [200, false]);
});
