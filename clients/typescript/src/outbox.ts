/** Keeps each write's key and body from before it is sent until its fate is known. */

import { EarlierMoveLandedError, ProblemError } from "./errors.js";
import { isTransient, newIdempotencyKey } from "./retries.js";
import type { ActionAnswer, Game } from "./types.js";

/** The part of `localStorage` that an outbox uses. */
export interface OutboxStorage {
  getItem(name: string): string | null;
  setItem(name: string, value: string): void;
  removeItem(name: string): void;
}

/** A request as it is sent, but for an operator's token, which is never stored. */
export interface OutboxRequest {
  /** The service's address. */
  url: string;
  game: Game;
  path: string;
  query?: object;
  /** JSON. A stored move has none if it is too large, as an import can be. */
  body?: string;
  /** The body is not stored, as a fork's can hold an operator's token. */
  isBodySecret?: boolean;
  /** With `token`, the seat that takes an action. A create, join, import or fork has neither. */
  tableId?: string;
  token?: string;
  forSeatId?: string;
  intent?: string;
  label?: string;
  values?: Record<string, string>;
  /** The action, if the path does not name it. */
  action?: string;
}

/** Stored, so the field names cannot change. */
export interface OutboxMove extends OutboxRequest {
  key: string;
  sentAt: number;
  bodyLength: number;
  /** A create's or join's earlier bodies under this key, one of which may have landed instead. */
  replaced?: Pick<OutboxRequest, "body" | "label" | "values">[];
  /**
   * `unconfirmed`: it may have landed. `missing`: it had not when it was last checked. `unknown`:
   * the service can no longer say, since its key is too old or its seat is gone.
   */
  fate: "unconfirmed" | "missing" | "landed" | "unknown";
}

export interface OutboxUpdates {
  /** `moves` has changed. */
  change: undefined;
  /** An action whose answer was lost has landed. With `isRepeat`, it was just not made again. */
  landed: { move: OutboxMove; answer: ActionAnswer; isRepeat?: boolean };
  /** A corrected create or join gave the seat that this earlier one had already made. */
  earlierKept: OutboxMove;
}

/** Sends a move with its key. A `check` cannot apply it. `onDoubt` follows each lost answer. */
export type Post = (
  move: OutboxRequest & { key: string | undefined },
  how: { check?: boolean; onDoubt?: () => void },
) => Promise<unknown>;

const ITEM = "theurgy outbox";
const HOUR_MS = 3_600_000;
/** The service keeps a key for 24 hours. The margin is for a slow request and a drifting clock. */
const KEY_LIFE_MS = 23 * HOUR_MS;
const KEPT_MS = 7 * 24 * HOUR_MS;
const MAX_STORED_BODY = 256 * 1024;

/** Give one to `new Theurgy`, and a move that a person makes again after a failure counts once. */
export class Outbox {
  readonly #updates = new EventTarget();
  readonly #sending = new Map<string, Promise<unknown>>();
  /** Stands in for a storage that is full or blocked. */
  #unsaved: OutboxMove[] | undefined;

  constructor(private readonly storage: OutboxStorage) {}

  /** The moves whose answers were lost, oldest first. It leaves out those that it is sending. */
  get moves(): OutboxMove[] {
    return this.#read().filter(({ key }) => !this.#sending.has(key));
  }

  /** Forgets a move, once the person knows its fate. The same move is then a new one. */
  dismiss({ key }: Pick<OutboxMove, "key">): void {
    this.#write(this.#read().filter((each) => each.key !== key));
  }

  /** Adds a listener, and returns the function that removes it. */
  on<K extends keyof OutboxUpdates>(
    kind: K,
    listener: (update: OutboxUpdates[K]) => void,
  ): () => void {
    const call = (event: Event) => listener((event as CustomEvent<OutboxUpdates[K]>).detail);
    this.#updates.addEventListener(kind, call);
    return () => this.#updates.removeEventListener(kind, call);
  }

  /** @internal Sends a request, unless it repeats one that has landed. */
  async send(request: OutboxRequest, post: Post): Promise<unknown> {
    const earlier = this.#read().find((move) => isRepeatOf(move, request));
    const bodyLength = request.body?.length ?? 0;
    const move: OutboxMove = {
      ...request,
      key: earlier?.key ?? newIdempotencyKey(),
      sentAt: earlier?.sentAt ?? Date.now(),
      bodyLength,
      fate: "unconfirmed",
    };
    const inFlight = earlier && this.#sending.get(earlier.key);
    if (inFlight) {
      const answer = await inFlight.catch(() => undefined);
      if (!answer) return this.send(request, post);
      if (isSameBody(earlier, request)) return answer;
      throw new EarlierMoveLandedError();
    }
    const sent = (earlier ? this.#repeat(earlier, move, post) : this.#post(move, post)).finally(
      () => {
        this.#sending.delete(move.key);
        this.#emit("change", undefined);
      },
    );
    this.#sending.set(move.key, sent);
    return sent;
  }

  /** @internal Records whether an action has landed, and gives its answer if so. */
  async check(move: OutboxMove, post: Post, isRepeat = false): Promise<ActionAnswer | undefined> {
    try {
      const answer = (await post(move, { check: true })) as ActionAnswer;
      this.#setFate(move, "landed");
      this.#emit("landed", { move, answer, isRepeat });
      return answer;
    } catch (error) {
      if (!isVerdict(error)) throw error;
      // Only this move's other bodies have had its key.
      if (isKeyReused(error)) this.#setFate(move, "landed");
      else this.#setFate(move, [401, 404].includes(error.status) ? "unknown" : "missing");
      return undefined;
    }
  }

  async #repeat(earlier: OutboxMove, move: OutboxMove, post: Post): Promise<unknown> {
    if (!move.token) return this.#repeatSeating(earlier, move, post);
    const answer = await this.check(earlier, post, true);
    if (!answer && this.find(earlier)?.fate !== "landed") {
      // The first may still be on its way. Under one key, at most one of the two lands.
      return this.#post(move, post, true);
    }
    this.dismiss(earlier);
    if (answer && isSameBody(earlier, move)) return answer;
    throw new EarlierMoveLandedError();
  }

  /**
   * A create or join cannot be checked. Its latest body goes first, and the service refuses that if
   * the key has been used. Then only the body that used it gets the seat that it made.
   */
  async #repeatSeating(earlier: OutboxMove, move: OutboxMove, post: Post): Promise<unknown> {
    const { body, label, values, replaced = [] } = earlier;
    const others = [...replaced, { body, label, values }].filter(
      (each) => each.body !== undefined && each.body !== move.body,
    );
    if (!others.length) return this.#post(move, post, true);
    this.#store({ ...move, replaced: others });
    for (const other of [undefined, ...others]) {
      try {
        const answer = await post({ ...move, ...other }, {});
        this.dismiss(move);
        if (other) this.#emit("earlierKept", { ...move, ...other });
        return answer;
      } catch (error) {
        if (isKeyReused(error)) continue;
        if (!isVerdict(error)) throw error;
        // A bad body is refused before its key is looked up, so an earlier one may still have landed.
        if (other) continue;
        this.#store({ ...move, ...others.at(-1), replaced: others.slice(0, -1) });
        throw error;
      }
    }
    this.dismiss(move);
    throw new EarlierMoveLandedError();
  }

  #store(move: OutboxMove): void {
    const isBodyKept = !move.isBodySecret && move.bodyLength <= MAX_STORED_BODY;
    const stored = isBodyKept ? move : { ...move, body: undefined };
    this.#write([...this.#read().filter(({ key }) => key !== move.key), stored], false);
  }

  async #post(move: OutboxMove, post: Post, mayHaveLanded = false): Promise<unknown> {
    this.#store(move);
    try {
      const answer = await post(move, { onDoubt: () => (mayHaveLanded = true) });
      this.dismiss(move);
      return answer;
    } catch (error) {
      if (!mayHaveLanded || isVerdict(error)) this.dismiss(move);
      throw isKeyReused(error) && mayHaveLanded ? new EarlierMoveLandedError() : error;
    }
  }

  /** A move as it now stands, if it is still kept. */
  find({ key }: Pick<OutboxMove, "key">): OutboxMove | undefined {
    return this.#read().find((each) => each.key === key);
  }

  #setFate(move: OutboxMove, fate: OutboxMove["fate"]): void {
    // Another tab may have learned more in the meantime, or dismissed it.
    if ([undefined, "landed", fate].includes(this.find(move)?.fate)) return;
    this.#write(this.#read().map((each) => (each.key === move.key ? { ...each, fate } : each)));
  }

  /** Read each time, since other tabs share the storage. */
  #read(): OutboxMove[] {
    try {
      const moves = this.#unsaved ?? (JSON.parse(this.storage.getItem(ITEM) ?? "[]") as []);
      return moves.flatMap(aged);
    } catch {
      return [];
    }
  }

  #write(moves: OutboxMove[], tell = true): void {
    try {
      if (moves.length) this.storage.setItem(ITEM, JSON.stringify(moves));
      else this.storage.removeItem(ITEM);
      this.#unsaved = undefined;
    } catch {
      this.#unsaved = moves;
    }
    if (tell) this.#emit("change", undefined);
  }

  #emit<K extends keyof OutboxUpdates>(kind: K, detail: OutboxUpdates[K]): void {
    this.#updates.dispatchEvent(new CustomEvent(kind, { detail }));
  }
}

function aged(move: OutboxMove): OutboxMove[] {
  const age = Date.now() - move.sentAt;
  if (age > KEPT_MS || (age > KEY_LIFE_MS && move.fate === "landed")) return [];
  return [age > KEY_LIFE_MS ? { ...move, fate: "unknown" } : move];
}

function isSameBody(move: OutboxMove, { body, intent }: OutboxRequest): boolean {
  if (move.body !== undefined) return move.body === body;
  return move.bodyLength === body?.length && move.intent === intent;
}

function isRepeatOf(move: OutboxMove, request: OutboxRequest): boolean {
  const fields = ["url", "token", "forSeatId"] as const;
  if (targetOf(move) !== targetOf(request)) return false;
  if (move.fate === "unknown" || fields.some((name) => move[name] !== request[name])) return false;
  // Someone who knows that a move landed, and then changes it, means another.
  const isSameIntent = move.intent && move.intent === request.intent && move.fate !== "landed";
  return Boolean(isSameIntent) || isSameBody(move, request);
}

/** The same for one action, by either of its routes. */
function targetOf({ path, action }: OutboxRequest): string {
  return action ? path.replace(/moves$/, `actions/${encodeURIComponent(action)}`) : path;
}

function isKeyReused(error: unknown): boolean {
  return error instanceof ProblemError && error.code === "idempotency_key_reused";
}

/** Whether the service refused the request itself, and so did not find its key. */
function isVerdict(error: unknown): error is ProblemError {
  return (
    error instanceof ProblemError &&
    !isTransient(error) &&
    !["unexpected_answer", "operator_only", "api_key_required"].includes(error.code)
  );
}
