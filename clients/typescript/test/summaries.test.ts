import assert from "node:assert/strict";
import { test } from "node:test";

import { Theurgy } from "../src/index.js";

test("summaries come in order, for more seats than one request takes", async () => {
  const theurgy = new Theurgy(process.env.THEURGY_URL ?? "");
  const { credentials } = await theurgy.create("divine-right", { name: "Friday", host_name: "M" });
  const seats = Array.from({ length: 100 }, () => credentials);

  const rows = await theurgy.summaries([...seats, { ...credentials, token: "revoked" }]);

  assert.equal(rows.length, 101);
  assert.equal(rows[99]?.moves?.[0]?.action, "set-dilemma");
  assert.equal(rows[100]?.error?.code, "invalid_token");
});
