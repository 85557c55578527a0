/** `npm run check` compiles these, and fails on an expected error that does not come. */

import assert from "node:assert/strict";
import { test } from "node:test";

import type * as T from "../src/index.js";
import { newTable } from "./relay.js";

test("an event's type narrows its parts, and a misspelt one does not compile", async () => {
  const gm = await newTable();
  const { events } = await gm.act("add-god", { name: "Ember", sphere: "craft" });
  const names: string[] = [];
  for (const event of events) {
    // @ts-expect-error: before it is narrowed, it may have no God.
    names.push(event.god.name);
    if (event.type === "god_added") names.push(event.god.name);
  }
  const page = await gm.events();
  const added: T.EventOf<"enemy-gods", "god_added">[] = page.events.filter(
    (event) => event.type === "god_added",
  );
  for await (const event of gm.stream()) {
    if (event.type !== "god_added") continue;
    names.push(event.god.name, ...added.map(({ god }) => god.name));
    break;
  }
  assert.deepEqual(names, ["Ember", "Ember", "Ember", "Ember"]);

  // @ts-expect-error: this type is misspelt.
  assert.ok(!events.some((event) => event.type === "god_aded"));
  // @ts-expect-error: this type is the other game's.
  assert.ok(!page.events.some((event) => event.type === "sacrifice_rolled"));
});

test("any event fits the flat type, which takes a type of a later release", async () => {
  const gm = await newTable();
  const events: T.TableEvent[] = (await gm.act("add-place", { name: "The Gate" })).events;
  events.push({ id: "", version: 1, at: "", type: "a_later_type", headline: "", summary: "" });
  const known = events.filter((event) => event.type !== "a_later_type" && !event.roll);
  assert.deepEqual(
    known.map(({ type }) => type),
    ["place_added"],
  );
});
