import { Seat, tablePath } from "./seat.js";
import { bearer, type Call, type CallOptions, type Settings, Transport } from "./transport.js";
import type { Credentials, Game, NewTable, Schemas, Starter, TableExport } from "./types.js";

/** A seat that was just taken, with what the service said of it: `seat_id`, `join_code`. */
type NewSeat<G extends Game> = Seat<G> & { readonly seated: Schemas["Seated"] };

/** One Theurgy service: the way to a seat at one of its tables. */
export class Theurgy {
  readonly #transport: Transport;
  readonly #operator: Record<string, string>;

  constructor(url: string, settings: Settings = {}) {
    this.#transport = new Transport(url, settings);
    this.#operator = bearer(settings.operatorToken);
  }

  /** A game's ready set-ups. `create` takes one's id as `starter`. */
  async starters(game: Game, options: CallOptions = {}): Promise<Starter[]> {
    const path = `/v1/${game}/starters`;
    return (await this.#transport.json<Schemas["StarterList"]>(path, options)).starters;
  }

  /** The host's seat at a new table: an empty one, or with a `starter` or `cast_from`. */
  create<G extends Game>(game: G, table: NewTable<G>, options?: CallOptions): Promise<NewSeat<G>> {
    return this.#takeSeat(game, `/v1/${game}/tables`, table, {
      ...options,
      headers: this.#operator,
    });
  }

  join<G extends Game>(
    game: G,
    tableId: string,
    joining: Schemas["JoinRequest"],
    options?: CallOptions,
  ): Promise<NewSeat<G>> {
    return this.#takeSeat(game, `${tablePath(game, tableId)}/seats`, joining, options);
  }

  /** The host's seat at a new table that has an export's log. */
  import<G extends Game>(
    game: G,
    exported: TableExport<G>,
    options?: CallOptions & { seed?: string; asExporter?: boolean },
  ): Promise<NewSeat<G>> {
    const query = { seed: options?.seed, as_exporter: options?.asExporter };
    const call = { ...options, headers: this.#operator, query };
    return this.#takeSeat(game, `/v1/${game}/imports`, exported, call);
  }

  /** A seat that you already hold. It sends nothing. */
  seat<G extends Game>(credentials: Credentials<G>): Seat<G> {
    return new Seat(this.#transport, credentials);
  }

  async #takeSeat<G extends Game>(
    game: G,
    path: string,
    body: object,
    options?: Call,
  ): Promise<NewSeat<G>> {
    const call: Call = { ...options, method: "POST", body: JSON.stringify(body) };
    const seated = await this.#transport.json<Schemas["Seated"]>(path, call);
    const seat = this.seat({ game, tableId: seated.table_id, token: seated.token });
    return Object.assign(seat, { seated });
  }
}
