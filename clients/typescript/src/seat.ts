import { type LiveOptions, LiveTable } from "./live.js";
import { sleep } from "./retries.js";
import { follow, type StreamOptions } from "./stream.js";
import { type Call, type CallOptions, seatHeaders, type Transport } from "./transport.js";
import type * as T from "./types.js";

export interface ActOptions extends CallOptions {
  /** Answer with the new view too, as `table`. */
  includeTable?: boolean;
  /** With `includeTable`: make it the brief view. */
  brief?: boolean;
}

export interface ViewOptions extends CallOptions {
  /** The view as it stood at this version. */
  at?: number;
  /** With `wait`, in seconds: answer as soon as the version is past this one. */
  since?: number;
  wait?: number;
}

export interface CopyOptions {
  /** Copy the log only up to this version. */
  at?: number;
  /** Answer with a token for each other seat too, in `seated.seat_tokens`. */
  seatTokens?: boolean;
}

/** A seat that was just taken, with what the service said of it: `seat_id`, `join_code`. */
export type NewSeat<G extends T.Game> = Seat<G> & { readonly seated: T.Schemas["Seated"] };

/** How much longer than other requests a fork may take. */
const FORK_MS = 120_000;

export function newSeat<G extends T.Game>(
  transport: Transport,
  game: G,
  seated: T.Schemas["Seated"],
): NewSeat<G> {
  const seat = new Seat(transport, { game, tableId: seated.table_id, token: seated.token });
  return Object.assign(seat, { seated });
}

export function tablePath(game: T.Game, tableId: string): string {
  return `/v1/${game}/tables/${encodeURIComponent(tableId.trim())}`;
}

/** One seat at one table. `Theurgy` gives you these. */
export class Seat<G extends T.Game = T.Game> {
  readonly #transport: Transport;
  readonly #path: string;
  readonly #headers: Record<string, string>;
  readonly #forSeatId: string | undefined;

  constructor(
    transport: Transport,
    readonly credentials: T.Credentials<G>,
    forSeatId?: string,
  ) {
    this.#transport = transport;
    this.#path = tablePath(credentials.game, credentials.tableId);
    this.#headers = seatHeaders(credentials.token, forSeatId);
    this.#forSeatId = forSeatId;
  }

  /** `Date.now()` by the service's clock, which is the one that deadlines go by. */
  now(): number {
    return this.#transport.now();
  }

  /** The host, acting and looking as another seat. */
  actingFor(seatId: string): Seat<G> {
    return new Seat(this.#transport, this.credentials, seatId);
  }

  /** For an app: the seat of one of its users, with a new token. It is made the first time. */
  async signIn(
    user: Omit<T.Schemas["JoinRequest"], "join_code"> & { external_id: string },
    options?: CallOptions,
  ): Promise<NewSeat<G>> {
    const call: Call = { ...options, method: "POST", body: JSON.stringify(user) };
    const seated = await this.#json<T.Schemas["Seated"]>("/seats", call);
    return newSeat(this.#transport, this.credentials.game, seated);
  }

  /** The brief view, kept current by patches until you close it. */
  live(options: LiveOptions = {}): LiveTable<G> {
    const headers = this.#headers;
    let start: string | undefined;
    return new LiveTable(async (cursor, signal) => {
      const open = (path: string, query: object) =>
        this.#transport.open(this.#path + path, { headers, query, signal });
      const endOfLog = async () =>
        ((await (await open("/events", { last: 1 })).json()) as T.EventPage<G>).next_cursor;
      const after = cursor ?? (start ??= await endOfLog());
      return open("/stream", { include: "table", after });
    }, options);
  }

  /** The table as this seat may see it, with one entry and no inputs for each open action. */
  briefView({ at, since, wait, ...options }: ViewOptions = {}): Promise<T.Table<G>> {
    const query = { inputs: false, at, since, wait };
    return this.#json("", { ...options, query, waitMs: (wait ?? 0) * 1000 });
  }

  /** One action's full entries. `subjectId` is one of its `subject_ids` or `other_ids`. */
  legalActions(
    action: string,
    {
      subjectId,
      subjectKind,
      ...options
    }: CallOptions & { subjectId?: string; subjectKind?: string } = {},
  ): Promise<T.LegalActionList> {
    const query = { action, subject_id: subjectId, subject_kind: subjectKind };
    return this.#json("/legal-actions", { ...options, query });
  }

  /** The full view, with every action's inputs. A large table refuses it with 413. */
  view(options?: CallOptions): Promise<T.Table<G>> {
    return this.#json("", options);
  }

  act<A extends T.ActionName<G>>(
    action: A,
    body: T.ActionBody<G, A>,
    options?: ActOptions,
  ): Promise<T.KnownActionAnswer<G>> {
    return this.perform(action, body as object, options);
  }

  /** `act` for an action that is known only at run time, such as one from `legal_actions`. */
  perform(
    action: string,
    body: object = {},
    options?: ActOptions,
  ): Promise<T.KnownActionAnswer<G>> {
    return this.#postAction(`/actions/${encodeURIComponent(action)}`, body, options);
  }

  /** Sends a form. Each value is a string, as `initial` and `choices` write it. */
  submit(
    action: string,
    values: Record<string, string> = {},
    options?: ActOptions,
  ): Promise<T.KnownActionAnswer<G>> {
    return this.#postAction("/moves", { action, values }, options, action);
  }

  /** Several actions, all or none. */
  batch(batch: T.Batch<G>, options?: ActOptions): Promise<T.KnownActionAnswer<G>> {
    return this.#postAction("/batch", batch, options);
  }

  odds<Q extends T.OddsName<G>>(
    question: Q,
    query: T.OddsQuery<G, Q>,
    options?: CallOptions,
  ): Promise<T.Odds<G, Q>> {
    return this.#json(`/odds/${question}`, { ...options, query: query as object });
  }

  /** One page of the log. With `wait`, in seconds, it is a long poll. */
  events(
    query: { after?: string; limit?: number; wait?: number } = {},
    options?: CallOptions,
  ): Promise<T.KnownEventPage<G>> {
    return this.#json("/events", { ...options, query, waitMs: (query.wait ?? 0) * 1000 });
  }

  /** The `last` events of the log, or those just `before` an event's id, oldest first. */
  lastEvents(
    query: { last: number; before?: string },
    options?: CallOptions,
  ): Promise<T.KnownEventPage<G>> {
    return this.#json("/events", { ...options, query });
  }

  /** The log, live. It reconnects for as long as it takes, and throws once the seat is gone. */
  stream(options: StreamOptions = {}): AsyncGenerator<T.KnownEvent<G>> {
    const [path, headers] = [`${this.#path}/stream`, this.#headers];
    return follow(
      (after, signal) => this.#transport.open(path, { headers, query: { after }, signal }),
      ({ data }) => JSON.parse(data) as T.KnownEvent<G>,
      options,
    );
  }

  /** An address for a browser's own `EventSource`. It holds a ticket, and not the token. */
  async streamUrl(after?: string, options?: CallOptions): Promise<string> {
    const call: Call = { ...options, method: "POST" };
    const { ticket } = await this.#json<T.Schemas["StreamTicket"]>("/stream-tickets", call);
    return this.#transport.address(`${this.#path}/stream`, { ticket, after });
  }

  /** A payout of Enemy Gods, once the worker has paid it. */
  async paid(payoutId: string, options?: CallOptions): Promise<T.Schemas["EnemyGodsPayout"]> {
    const path = `/payouts/${encodeURIComponent(payoutId)}`;
    for (let ms = 50; ; ms = Math.min(ms * 2, 2000)) {
      const payout = await this.#json<T.Schemas["EnemyGodsPayout"]>(path, options);
      if (payout.status !== "pending") return payout;
      await sleep(ms, options?.signal);
    }
  }

  /** In Enemy Gods: every roll that this seat could mark. Views list only the last few. */
  markableRolls(options?: CallOptions): Promise<T.Schemas["EnemyGodsMarkableRolls"]> {
    return this.#json("/markable-rolls", options);
  }

  export(options?: CallOptions): Promise<T.TableExport<G>> {
    return this.#json("/export", options);
  }

  /** The host's seat at a new table with this one's log. Only the host may. */
  async fork(
    options: CallOptions & CopyOptions & { operatorToken?: string } = {},
  ): Promise<NewSeat<G>> {
    const { at, seatTokens, operatorToken = this.#transport.settings.operatorToken } = options;
    const body = JSON.stringify({ at, seat_tokens: seatTokens, api_key: operatorToken });
    const { game } = this.credentials;
    const intent = `fork ${at ?? "now"}`;
    const request = { game, path: `${this.#path}/forks`, body, isBodySecret: true, intent };
    const call = { ...options, headers: this.#headers, waitMs: FORK_MS };
    return newSeat(this.#transport, game, await this.#transport.move(request, call));
  }

  /** The table's story, as Markdown. */
  transcript(options?: CallOptions): Promise<string> {
    return this.#text("/transcript", options);
  }

  /** This seat's tokens, oldest first. The action `add-token` gives another. */
  async listTokens(options?: CallOptions): Promise<T.TokenInfo[]> {
    return (await this.#json<T.Schemas["TokenList"]>("/tokens", options)).tokens;
  }

  /** Ends one token, with its streams. The seat's others go on working. */
  async revokeToken(tokenId: string, options?: CallOptions): Promise<void> {
    await this.#text(`/tokens/${encodeURIComponent(tokenId)}`, { ...options, method: "DELETE" });
  }

  /** Has the table's events posted to a URL. Only this answer has the `secret`. */
  createWebhook(webhook: T.NewWebhook, options?: CallOptions): Promise<T.Webhook> {
    return this.#json("/webhooks", { ...options, method: "POST", body: JSON.stringify(webhook) });
  }

  async listWebhooks(options?: CallOptions): Promise<T.Webhook[]> {
    return (await this.#json<T.Schemas["WebhookList"]>("/webhooks", options)).webhooks;
  }

  /** The Discord user who is mentioned on this seat's move, if any. */
  async mention(options?: CallOptions): Promise<string | undefined> {
    return (await this.#json<T.Schemas["WebhookList"]>("/webhooks", options)).discord_user_id;
  }

  /** With no id, nobody is mentioned. Gives the id as the service read it. */
  async setMention(discordUserId?: string, options?: CallOptions): Promise<string | undefined> {
    const body = JSON.stringify({ discord_user_id: discordUserId });
    const call = { ...options, method: "POST", body } as const;
    return (await this.#json<T.Schemas["Mention"]>("/mention", call)).discord_user_id;
  }

  /** A webhook's latest attempts, newest first. */
  async listDeliveries(webhookId: string, options?: CallOptions): Promise<T.Delivery[]> {
    const path = `/webhooks/${encodeURIComponent(webhookId)}/deliveries`;
    return (await this.#json<T.Schemas["DeliveryList"]>(path, options)).deliveries;
  }

  async deleteWebhook(webhookId: string, options?: CallOptions): Promise<void> {
    const path = `/webhooks/${encodeURIComponent(webhookId)}`;
    await this.#text(path, { ...options, method: "DELETE" });
  }

  /** Removes the table and its log for good. Only the host may. */
  async deleteTable(options?: CallOptions): Promise<void> {
    await this.#text("", { ...options, method: "DELETE" });
  }

  #postAction(
    path: string,
    body: object,
    options: ActOptions = {},
    action?: string,
  ): Promise<T.KnownActionAnswer<G>> {
    const query = options.includeTable
      ? { include: "table", inputs: options.brief ? false : undefined }
      : {};
    const { game, tableId, token } = this.credentials;
    const seat = { game, tableId, token, action, forSeatId: this.#forSeatId };
    const request = { ...seat, path: this.#path + path, query, body: JSON.stringify(body) };
    return this.#transport.move(request, options);
  }

  #json<Answer>(path: string, call?: Call): Promise<Answer> {
    return this.#transport.json(this.#path + path, { ...call, headers: this.#headers });
  }

  async #text(path: string, call?: Call): Promise<string> {
    const sent = this.#transport.send(this.#path + path, { ...call, headers: this.#headers });
    return (await sent).text;
  }
}
