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

test("a program that names the flat types of 0.1.0 compiles", async () => {
  async function read<G extends T.Game>(seat: T.Seat<G>): Promise<T.TableEvent<G>[]> {
    const answer: T.ActionAnswer<G> = await seat.perform("new-join-code");
    const batched: Promise<T.ActionAnswer<G>> = seat.batch({ actions: [{ "new-join-code": {} }] });
    const page: T.EventPage<G> = await seat.events({ after: String((await batched).version) });
    const stream: AsyncGenerator<T.TableEvent<G>> = seat.stream();
    await stream.return(undefined);
    return [...answer.events, ...page.events] as T.TableEvent<G>[];
  }
  const sample = (type: string): T.TableEvent => ({
    id: "",
    version: 1,
    at: "",
    type,
    summary: "",
  });

  const gm = await newTable();
  const events: T.TableEvent[] = (await gm.act("add-place", { name: "The Gate" })).events;
  events.push(sample("a_later_type"), ...(await read(gm)));
  const known = events.filter((event) => event.type !== "a_later_type" && !event.roll);
  assert.deepEqual(
    known.map(({ type }) => type),
    ["place_added", "join_code_changed"],
  );
});
