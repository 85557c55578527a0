// Plays with the types that openapi-typescript wrote, through its own openapi-fetch: play.js URL

import createClient from "openapi-fetch";

import type { paths as Core } from "./core.js";
import type { paths as Full } from "./full.js";

const baseUrl = process.argv[2];
const [core, full] = [createClient<Core>({ baseUrl }), createClient<Full>({ baseUrl })];
const dice = { mode: "scripted" as const, faces: [2, 5, 6] };
const table = { name: "Friday", host_name: "Mara", dice };

function ok<T>({ data, error }: { data?: T; error?: { detail: string } }): T {
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

const faces = (page: { events: { roll?: { dice: { value: number }[] } }[] }) =>
  page.events.at(-1)?.roll?.dice.map((die) => die.value);

const at = <P>({ table_id, token }: { table_id: string; token: string }, path: P) => ({
  params: { path: { table_id, ...path } },
  headers: { Authorization: `Bearer ${token}` },
});

async function withCore(game: "divine-right" | "enemy-gods") {
  const created = await core.POST("/v1/{game}/tables", { params: { path: { game } }, body: table });
  const seat = at(ok(created), { game });
  const view = ok(await core.GET("/v1/{game}/tables/{table_id}", seat));
  const { action } = view.legal_actions.find((each) => each.action === "roll-dice")!;
  const body = { action, values: { count: "3", sides: "6" } };
  ok(await core.POST("/v1/{game}/tables/{table_id}/moves", { ...seat, body }));
  return faces(ok(await core.GET("/v1/{game}/tables/{table_id}/events", seat)));
}

async function enemyGods() {
  const seat = at(ok(await full.POST("/v1/enemy-gods/tables", { body: table })), {});
  const TABLE = "/v1/enemy-gods/tables/{table_id}";
  const [wolf, pool] = [{ id: "wolf", name: "Wolf" }, { hero_id: "wolf", base_dice: 3 }];
  ok(await full.POST(`${TABLE}/actions/add-npc`, { ...seat, body: wolf }));
  ok(await full.POST(`${TABLE}/actions/start-session`, { ...seat, body: {} }));
  return faces(ok(await full.POST(`${TABLE}/actions/roll`, { ...seat, body: pool })));
}

async function divineRight() {
  const seat = at(ok(await full.POST("/v1/divine-right/tables", { body: table })), {});
  const path = "/v1/divine-right/tables/{table_id}/actions/roll-dice";
  return faces(ok(await full.POST(path, { ...seat, body: { count: 3, sides: 6 } })));
}

const played = [withCore("divine-right"), withCore("enemy-gods"), enemyGods(), divineRight()];
console.log(JSON.stringify(await Promise.all(played)));
