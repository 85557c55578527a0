import assert from "node:assert/strict";
import { test } from "node:test";

import { Theurgy } from "../src/index.js";
import { newTable, SERVICE } from "./relay.js";

test("a fork, and an import onto the later faces, roll the same again", async () => {
  const theurgy = new Theurgy(SERVICE);
  const gm = await newTable();
  const joining = { join_code: gm.seated.join_code ?? "", name: "Jun" };
  const jun = await theurgy.join("enemy-gods", gm.credentials.tableId, joining);
  const { events } = await jun.act("roll-dice", { count: 3, sides: 6 });
  const where = { at: 2, seatTokens: true };
  for (const { credentials, seated } of [
    await gm.fork(where),
    await theurgy.import("enemy-gods", await gm.export(), {}, { ...where, repeatDice: true }),
  ]) {
    const again = theurgy.seat({ ...credentials, token: seated.seat_tokens?.[0]?.token ?? "" });
    const [event] = (await again.act("roll-dice", { count: 3, sides: 6 })).events;
    assert.deepEqual({ ...event, at: "" }, { ...events[0], at: "" });
  }
});
