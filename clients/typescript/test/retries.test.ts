import assert from "node:assert/strict";
import { test } from "node:test";

import { ProblemError, UnreachableError } from "../src/index.js";
import { backoffMs } from "../src/retries.js";
import { answerWith, loseTheAnswer, newTable, relayed, staySilent } from "./relay.js";

const EMBER = { name: "Ember", sphere: "craft" };

test("an action acts once through a lost answer and a proxy's 502", async () => {
  const gm = await newTable();
  const { theurgy, state } = await relayed([loseTheAnswer, answerWith(502)]);
  await theurgy.seat(gm.credentials).act("add-god", EMBER);
  assert.equal((await state()).requests.length, 3);
  assert.equal((await gm.view()).gods.length, 1);
});

test("giving up names the key that makes a later try safe", async () => {
  const gm = await newTable();
  const { theurgy } = await relayed([loseTheAnswer], { retries: 0 });
  const error = await theurgy
    .seat(gm.credentials)
    .act("add-god", EMBER)
    .catch((e: unknown) => e);
  assert(error instanceof UnreachableError);
  await gm.act("add-god", EMBER, { idempotencyKey: error.idempotencyKey });
  assert.equal((await gm.view()).gods.length, 1);
});

test("a refusal is typed, and is not retried", async () => {
  const { theurgy, state } = await relayed([]);
  const gm = theurgy.seat((await newTable()).credentials);
  await assert.rejects(gm.act("end-session", {}), {
    name: "ProblemError",
    status: 409,
    rule: /^EG-/,
  });
  const error = await gm.act("add-god", { ...EMBER, name: "" }).catch((e: unknown) => e);
  assert(error instanceof ProblemError);
  assert.deepEqual([error.code, error.errors[0]?.field], ["invalid_field", "name"]);
  assert.equal((await state()).requests.length, 2);
});

test("a long Retry-After goes to the caller", async () => {
  const { theurgy } = await relayed([answerWith(429, 600)]);
  const gm = theurgy.seat((await newTable()).credentials);
  await assert.rejects(gm.view(), { status: 429, retryAfterSeconds: 600 });
});

test("a silent service times out, and an abort is the caller's own error", async () => {
  const { theurgy } = await relayed([staySilent, staySilent], { retries: 0, timeoutMs: 50 });
  const gm = theurgy.seat((await newTable()).credentials);
  await assert.rejects(gm.view(), UnreachableError);
  const leaving = new AbortController();
  const viewing = gm.view({ signal: leaving.signal });
  leaving.abort();
  await assert.rejects(viewing, { name: "AbortError" });
});

test("another kind of server is named as such", async () => {
  const { theurgy } = await relayed([answerWith(200)]);
  await assert.rejects(theurgy.seat((await newTable()).credentials).view(), {
    code: "unexpected_answer",
  });
});

test("waits are jittered, capped, and no shorter than Retry-After", () => {
  const waits = Array.from({ length: 50 }, () => backoffMs(30));
  assert(new Set(waits).size > 1 && waits.every((ms) => ms >= 4000 && ms <= 8000));
  assert(backoffMs(0, new ProblemError({ status: 429, code: "", detail: "" }, 3)) > 3000);
});
