/** Every order of a move's steps. `fetch` is replaced, since there are tens of thousands. */

import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";

import { type FormValues, Moves, Outbox, type OutboxStorage, Theurgy } from "../src/index.js";

const SERVICE = "http://127.0.0.1:1";
const SEAT = { game: "enemy-gods", tableId: "table", token: "token" } as const;

function memory(): OutboxStorage {
  const items = new Map<string, string>();
  return {
    getItem: (name) => items.get(name) ?? null,
    setItem: (name, value) => void items.set(name, value),
    removeItem: (name) => void items.delete(name),
  };
}

type Network = "up" | "down" | "loses answers";

/** A page, a person at its one form, and the service's rules for idempotency keys. */
class World {
  network: Network = "up";
  /** The text of each move that the service has made. */
  readonly log: string[] = [];
  readonly #receipts = new Map<string, string>();
  readonly #drafts = memory();
  readonly #storage: OutboxStorage;
  page: ReturnType<World["open"]>;

  constructor(
    private readonly isJoin: boolean,
    storage = memory(),
  ) {
    this.#storage = storage;
    this.page = this.open();
  }

  open() {
    const outbox = new Outbox(this.#storage);
    const moves = new Moves({ outbox, drafts: this.#drafts });
    const theurgy = new Theurgy(SERVICE, { outbox, retries: 0 });
    return { theurgy, moves, move: moves.get("say") };
  }

  answer({ headers, body }: { headers: Record<string, string>; body: string }) {
    if (this.network === "down") throw new TypeError("Offline");
    const key = headers["Idempotency-Key"] ?? "";
    const first = this.#receipts.get(key);
    const sent = JSON.parse(body) as { values?: FormValues; name?: string; text?: string };
    const text = sent.values?.text ?? sent.name ?? sent.text ?? "";
    let problem: [number, string] | undefined;
    if (first && first !== body) problem = [422, "idempotency_key_reused"];
    else if (!first && headers["If-Match"]) problem = [412, "stale_version"];
    else if (!first && text.startsWith("bad")) problem = [409, "refused"];
    else if (!first) {
      this.#receipts.set(key, body);
      this.log.push(text);
    }
    if (this.network === "loses answers") throw new TypeError("Reset");
    const [status, code] = problem ?? [200];
    const type = problem ? "application/problem+json" : "application/json";
    const answer = JSON.stringify({ status, code, detail: code, table_id: "t", token: "t" });
    const answered = new Map([["Content-Type", type]]);
    return { ok: !problem, status, headers: answered, text: () => Promise.resolve(answer) };
  }

  send(network: Network) {
    const { move, theurgy } = this.page;
    const { text = "" } = move.values ?? {};
    this.network = network;
    return move.send((options) =>
      this.isJoin
        ? theurgy.join("enemy-gods", "table", { name: text }, options)
        : theurgy.seat(SEAT).submit("say", { text }, options),
    );
  }

  resend(network: Network) {
    this.network = network;
    return this.page.move.resend((request) => this.page.theurgy.resend(request));
  }
}

let current: World;

function replaceFetch(t: TestContext): void {
  const real = fetch;
  const answer = (_: string, init: Parameters<World["answer"]>[0]) =>
    new Promise((resolve) => resolve(current.answer(init)));
  globalThis.fetch = answer as unknown as typeof fetch;
  t.after(() => (globalThis.fetch = real));
}

const STEPS = [
  "send",
  "send offline",
  "lose its answer",
  "resend",
  "lose the resend's answer",
  "check",
  "edit",
  "edit badly",
  "retype",
  "reload",
  "close",
] as const;
type Step = (typeof STEPS)[number];

/** Plays the steps, and says whether the screen offered the last of them. */
async function play(steps: Step[], isJoin: boolean): Promise<boolean> {
  const world = (current = new World(isJoin));
  world.page.move.edit({ text: "first" });
  /** How many moves have landed that the person has been told of. */
  let known = 0;
  let lastSent = "first";
  for (const [nth, step] of steps.entries()) {
    const { move, theurgy } = world.page;
    const [before, was, { request }] = [world.log.length, move.state, move];
    const text = move.values?.text;
    const isSend = ["send", "send offline", "lose its answer"].includes(step);
    if (isSend) {
      if (text === undefined) return false;
      lastSent = text;
      const sent = world.send(
        step === "send" ? "up" : step === "send offline" ? "down" : "loses answers",
      );
      assert.equal(move.state, "sending");
      await sent;
    } else if (step.includes("resend")) {
      if (was !== "unknown" || move.isChanged) return false;
      await world.resend(step === "resend" ? "up" : "loses answers");
    } else if (step === "check") {
      if (was !== "unknown" || !request || isJoin) return false;
      world.network = "up";
      await theurgy.check(request);
    } else if (step === "reload") {
      world.page = world.open();
      assert.equal(world.page.move.values?.text, text, "A reload keeps what was typed");
    } else if (step === "close") {
      if (text === undefined) return false;
      move.close();
    } else if (step === "retype") {
      if (text !== undefined) return false;
      move.edit({ text: lastSent });
    } else {
      move.edit({ text: `${step === "edit" ? "good" : "bad"} ${nth}` });
    }

    const now = world.page.move;
    const untold = world.log.length - known;
    assert(untold <= 1, "One move counts once");
    if (world.log.length > before && text !== undefined && !isJoin)
      assert.equal(world.log.at(-1), text, "What is on the screen is what counts");
    if (was === "unknown" && ["reload", "close"].includes(step)) assert.equal(now.state, "unknown");
    if (now.state === "unknown") {
      assert.deepEqual(world.page.moves.notices, [now], "A move in doubt has a notice");
      continue;
    }
    if (untold) {
      const landed = world.log.at(-1);
      assert(now.state === "landed" || now.request?.fate === "landed", "The person is told");
      assert.notEqual(now.values?.text, landed, "No form asks for a move that has landed");
      if (text !== undefined && text !== landed)
        assert(
          now.isEarlierKept || now.values?.text === text,
          "A later change is kept, or told of",
        );
      known++;
    } else if (step === "send" && was !== "unknown") {
      assert.deepEqual([now.state, now.values?.text], ["refused", text], "A new move is made");
      assert(text?.startsWith("bad"));
    } else {
      const isTold = was === "landed" || (known > 0 && request?.fate === "landed");
      assert(now.state !== "landed" || isTold, "Only a move that was made has landed");
    }
  }
  return true;
}

async function everyOrder(isJoin: boolean, length: number, steps: Step[] = []): Promise<number> {
  const isOffered = await play(steps, isJoin).catch((cause: unknown) => {
    throw new Error(`After: ${steps.join(", ")}`, { cause });
  });
  if (!isOffered || steps.length === length) return Number(isOffered);
  let count = 0;
  for (const step of STEPS) count += await everyOrder(isJoin, length, [...steps, step]);
  return count;
}

test("a move counts once and is asked for no more, in every order of five steps", async (t) => {
  replaceFetch(t);
  assert((await everyOrder(false, 5)) > 10_000);
});

test("so does a join, in every order of four", async (t) => {
  replaceFetch(t);
  assert((await everyOrder(true, 4)) > 1000);
});

test("a join that never arrived counts as it was corrected", async (t) => {
  replaceFetch(t);
  const world = (current = new World(true));
  for (const [text, network] of [
    ["Jnu", "down"],
    ["Jun", "up"],
  ] as const) {
    world.page.move.edit({ text });
    await world.send(network);
  }
  assert.deepEqual([world.log, world.page.move.isEarlierKept], [["Jun"], false]);
});

test("a move that 0.2.0's outbox stored is its form's move, and counts once", async (t) => {
  replaceFetch(t);
  const storage = memory();
  const body = '{"text":"Hello"}';
  const path = "/v1/enemy-gods/tables/table/actions/say";
  const request = { intent: "say", label: "Say something", ...SEAT, path, query: {}, body };
  const kept = { url: SERVICE, key: "k", sentAt: Date.now(), bodyLength: 16, fate: "unconfirmed" };
  storage.setItem("theurgy outbox", JSON.stringify([{ ...request, ...kept }]));
  const world = (current = new World(false, storage));
  world.answer({ headers: { "Idempotency-Key": "k" }, body });
  const { move } = world.page;
  assert.equal(move.state, "unknown");
  move.edit({ text: "Hello" });
  await world.send("up");
  assert.deepEqual([world.log, move.request?.fate], [["Hello"], "landed"]);
});
