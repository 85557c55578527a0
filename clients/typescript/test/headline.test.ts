import assert from "node:assert/strict";
import { test } from "node:test";

import { headline, Theurgy } from "../src/index.js";
import { SERVICE } from "./relay.js";

test("a headline drops only an ending that quotes the prose", () => {
  const prose = "She says: go\n\tnow.";
  assert.equal(headline({ summary: "Ada: Mortal: She says: go now.", prose }), "Ada: Mortal");
  assert.equal(headline({ summary: "Ada narrates: She says: …", prose }), "Ada narrates");
  assert.equal(headline({ summary: "It ends: She says: go now.", text: prose }), "It ends");
  assert.equal(headline({ summary: "Jun rolls 1d6: 4", prose: "4 more" }), "Jun rolls 1d6: 4");
  assert.equal(headline({ summary: "Jun adds: …" }), "Jun adds: …");
});

test("the service's own quotations are dropped, whole or cut short", async () => {
  const gm = await new Theurgy(SERVICE).create("divine-right", { name: "A", host_name: "Mara" });
  const [theme, dilemma] = ["Flood: what is owed?", "Flood water\nrises. ".repeat(40).trim()];
  const { events } = await gm.act("set-dilemma", { theme, dilemma });
  const quoting = events.filter(({ summary }) => summary.includes("Flood"));
  assert.deepEqual(
    quoting.map(({ prose }) => prose),
    [theme, dilemma],
  );
  for (const event of quoting) assert.doesNotMatch(headline(event), /Flood|:$/);
});
