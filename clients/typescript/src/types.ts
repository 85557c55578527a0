/** Names for the types that are generated from openapi.yaml, picked by game and by action. */

import type { components, eventParts, paths } from "./openapi.js";

/** Every schema of the spec, by name: `Schemas["EnemyGodsGod"]`. */
export type Schemas = components["schemas"];

interface Prefixes {
  "enemy-gods": "EnemyGods";
  "divine-right": "DivineRight";
}

export type Game = keyof Prefixes;

export type NewTable<G extends Game = Game> = Schemas[`${Prefixes[G]}NewTableRequest`];
export type Table<G extends Game = Game> = Schemas[`${Prefixes[G]}Table`];
export type TableEvent<G extends Game = Game> = Schemas[`${Prefixes[G]}Event`];
export type EventPage<G extends Game = Game> = Schemas[`${Prefixes[G]}EventPage`];
export type ActionAnswer<G extends Game = Game> = Schemas[`${Prefixes[G]}ActionAnswer`];
export type Batch<G extends Game = Game> = Schemas[`${Prefixes[G]}BatchInput`];
export type TableExport<G extends Game = Game> = Schemas[`${Prefixes[G]}Export`];

type Tagged<Parts> = { [Type in keyof Parts]: { type: Type } & Parts[Type] }[keyof Parts];
type TaggedByGame = { [G in Game]: Tagged<eventParts[`${Prefixes[G]}Event`]> };

export type EventType<G extends Game = Game> = TaggedByGame[G]["type"];
/**
 * A `TableEvent` that a test of its `type` narrows: the parts which that type always has are then
 * not optional. A newer service may send other types, so ignore what matches none.
 */
export type KnownEvent<G extends Game = Game> = TableEvent<G> & TaggedByGame[G];
/** One type of event: `EventOf<"enemy-gods", "hero_rolled">`. */
export type EventOf<G extends Game, Type extends EventType<G>> = KnownEvent<G> & { type: Type };
/** An answer or a page whose `events` narrow. They come first, for the array's methods to see. */
type WithKnownEvents<G extends Game, Flat> = { events: KnownEvent<G>[] } & Flat;
export type KnownActionAnswer<G extends Game = Game> = WithKnownEvents<G, ActionAnswer<G>>;
export type KnownEventPage<G extends Game = Game> = WithKnownEvents<G, EventPage<G>>;

export type LegalAction = Schemas["LegalAction"];
export type LegalActionList = Schemas["LegalActionList"];
export type ActionInput = Schemas["ActionInput"];
export type Starter = Schemas["Starter"];
export type Roll = Schemas["Roll"];
export type Die = Schemas["Die"];
export type TokenInfo = Schemas["TokenInfo"];
export type NewWebhook = Schemas["NewWebhookInput"];
export type Webhook = Schemas["WebhookInfo"];
export type TableSummary = Schemas["TableSummary"];
/** The body of a delivery in the `standard` format. */
export type WebhookPayload<G extends Game = Game> = {
  data: KnownEvent<G>;
} & Schemas[`${Prefixes[G]}WebhookPayload`];
export type Delivery = Schemas["Delivery"];

type Below<G extends Game, Rest extends string> = `/v1/${G}/tables/{table_id}/${Rest}`;
type Route<G extends Game, Rest extends string> = paths[Below<G, Rest> & keyof paths];
type NamesIn<Path, G extends Game, Folder extends string> =
  Path extends Below<G, `${Folder}/${infer Name}`> ? Name : never;

interface Json<Body> {
  content: { "application/json": Body };
}

export type ActionName<G extends Game = Game> = NamesIn<keyof paths, G, "actions">;
export type ActionBody<G extends Game, A extends string> =
  Route<G, `actions/${A}`> extends { post: { requestBody?: Json<infer Body> } } ? Body : never;

export type OddsName<G extends Game = Game> = NamesIn<keyof paths, G, "odds">;
export type OddsQuery<G extends Game, Q extends string> =
  Route<G, `odds/${Q}`> extends { get: { parameters: { query?: infer Query } } } ? Query : never;
export type Odds<G extends Game, Q extends string> =
  Route<G, `odds/${Q}`> extends { get: { responses: { 200: Json<infer Body> } } } ? Body : never;

/** All that a seat needs to come back later. Keep it as you would a password. */
export interface Credentials<G extends Game = Game> {
  game: G;
  tableId: string;
  token: string;
}
