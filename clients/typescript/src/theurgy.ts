import { TheurgyError } from "./errors.js";
import type { OutboxMove } from "./outbox.js";
import { type CopyOptions, type NewSeat, newSeat, Seat, tablePath } from "./seat.js";
import { bearer, type Call, type CallOptions, type Settings, Transport } from "./transport.js";
import type {
  ActionAnswer,
  Credentials,
  Game,
  NewTable,
  Schemas,
  Starter,
  TableExport,
  TableSummary,
} from "./types.js";

type ImportOptions = CopyOptions & { repeatDice?: boolean; asExporter?: boolean };

const SEATS_IN_A_REQUEST = 100;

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

  /** The host's seat at a new table that has an export's log. `repeatDice` needs `at`. */
  import<G extends Game>(
    game: G,
    exported: TableExport<G>,
    options?: CallOptions & { seed?: string },
    { at, repeatDice, seatTokens, asExporter }: ImportOptions = {},
  ): Promise<NewSeat<G>> {
    const query = {
      seed: options?.seed,
      as_exporter: asExporter,
      at,
      repeat_dice: repeatDice,
      seat_tokens: seatTokens,
    };
    const call = { ...options, headers: this.#operator, query };
    return this.#takeSeat(game, `/v1/${game}/imports`, exported, call);
  }

  /** Where each seat's table stands, in order. One that cannot be read has an `error`. */
  async summaries(
    seats: readonly Pick<Credentials, "tableId" | "token">[],
    options?: CallOptions,
  ): Promise<TableSummary[]> {
    const rows = seats.map(({ tableId, token }) => ({ table_id: tableId, token }));
    const found: TableSummary[] = [];
    for (let start = 0; start < rows.length; start += SEATS_IN_A_REQUEST) {
      const body = JSON.stringify({ seats: rows.slice(start, start + SEATS_IN_A_REQUEST) });
      const call: Call = { ...options, method: "POST", body };
      const page = await this.#transport.json<Schemas["SummaryList"]>("/v1/summaries", call);
      found.push(...page.summaries);
    }
    return found;
  }

  /** A seat that you already hold. It sends nothing. */
  seat<G extends Game>(credentials: Credentials<G>): Seat<G> {
    return new Seat(this.#transport, credentials);
  }

  /** Asks whether an action in the outbox has landed, without making it. Gives its answer if so. */
  async check(move: OutboxMove, options: CallOptions = {}): Promise<ActionAnswer | undefined> {
    if (!move.token) throw new TheurgyError("Only an action can be checked. Resend this instead.");
    return this.#transport.settings.outbox?.check(move, this.#transport.poster(options));
  }

  /** Sends a move in the outbox again, as it was. A create, join or import gives its `Seated`. */
  async resend(move: OutboxMove, options?: CallOptions): Promise<ActionAnswer | Schemas["Seated"]> {
    const kept = this.#transport.settings.outbox?.find(move);
    if (!kept?.body || kept.fate === "unknown") {
      throw new TheurgyError("This move is no longer kept, so it cannot safely be sent again.");
    }
    if (kept.url !== this.#transport.url) throw new TheurgyError(`This move is for ${kept.url}.`);
    return this.#transport.move(kept, { ...options, headers: this.#operator });
  }

  async #takeSeat<G extends Game>(
    game: G,
    path: string,
    body: object,
    options?: Call,
  ): Promise<NewSeat<G>> {
    const request = { game, path, query: options?.query, body: JSON.stringify(body) };
    const seated = await this.#transport.move<Schemas["Seated"]>(request, options);
    return newSeat(this.#transport, game, seated);
  }
}
