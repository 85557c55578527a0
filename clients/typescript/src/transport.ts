import {
  unexpectedResponse,
  ProblemError,
  readProblem,
  TheurgyError,
  UnreachableError,
} from "./errors.js";
import type { Outbox, OutboxRequest, Post } from "./outbox.js";
import { backoffMs, isTransient, newIdempotencyKey, sleep } from "./retries.js";
import { Watchdog } from "./watchdog.js";

export interface Settings {
  /** For creating, importing and forking tables, where the operator has closed that to others. */
  operatorToken?: string;
  /** How often a request is sent again after no answer, a 429 or a 5xx. 5 by default. */
  retries?: number;
  /** How long one attempt may take. 30,000 by default. */
  timeoutMs?: number;
  /** Keeps each action, create, join and import until its fate is known. */
  outbox?: Outbox;
}

export interface CallOptions {
  signal?: AbortSignal;
  /** One is made for you. Give your own to repeat a call safely, even after a restart. */
  idempotencyKey?: string;
  /** In place of the settings of the same names, for this call. */
  retries?: number;
  timeoutMs?: number;
  /** For an outbox: names a form, whose move replaces its earlier one that was not confirmed. */
  intent?: string;
  /** For an outbox: your words for the move, to show if its answer is lost. */
  label?: string;
  /** For an outbox: what the form held. A `Move` gives this and `intent`. */
  values?: Record<string, string>;
}

export interface Call extends CallOptions {
  method?: "POST" | "DELETE";
  headers?: Record<string, string>;
  query?: object;
  body?: string;
  /** How long the service was asked to hold the request. */
  waitMs?: number;
  /** Called after each attempt that may have been applied, though it failed. */
  onDoubt?: () => void;
}

type Scalar = string | number | boolean;

const MAX_RETRY_AFTER_SECONDS = 60;
/** `Date` is in whole seconds, so a smaller difference is noise, and would make a countdown jump. */
const CLOCK_TOLERANCE_MS = 1500;
/** No table is at version 0, and a key is looked up first: this gets the first answer, or a 412. */
const CHECK_ONLY = { "If-Match": '"0"' };

/** Sends requests to one service. Every attempt at a POST has the same key, so it acts once. */
export class Transport {
  readonly url: string;
  #clockOffsetMs = 0;

  constructor(
    url: string,
    readonly settings: Settings,
  ) {
    this.url = url.trim().replace(/\/+$/, "");
    if (!/^https?:\/\/[^/?#\s]+[^?#\s]*$/i.test(this.url)) {
      throw new TheurgyError(`"${url}" is not a service's address, like http://127.0.0.1:8000.`);
    }
  }

  /** The service's time, in milliseconds, going by its latest answer. */
  now(): number {
    return Date.now() + this.#clockOffsetMs;
  }

  /** Posts a move, through the outbox unless there is none or the caller keeps its own key. */
  async move<Answer>(request: Omit<OutboxRequest, "url">, options: Call = {}): Promise<Answer> {
    const { outbox } = this.settings;
    const { intent, label, values, idempotencyKey } = options;
    const move = { intent, label, values, ...request, url: this.url };
    const post = this.poster(options);
    const sent =
      outbox && !idempotencyKey
        ? outbox.send(move, post)
        : post({ ...move, key: idempotencyKey }, {});
    return (await sent) as Answer;
  }

  poster(options: Call): Post {
    return ({ url, path, query, body, key, token, forSeatId }, { check, onDoubt }) => {
      if (url !== this.url) throw new TheurgyError(`This move is for ${url}, and not ${this.url}.`);
      const headers = {
        ...options.headers,
        ...seatHeaders(token, forSeatId),
        ...(check && CHECK_ONLY),
      };
      const call = { headers, query, body, onDoubt, idempotencyKey: key };
      return this.json(path, { ...options, ...call, method: "POST" });
    };
  }

  async json<Answer>(path: string, call: Call): Promise<Answer> {
    const { response, text } = await this.send(path, call);
    if (response.headers.get("Content-Type")?.includes("json")) return JSON.parse(text) as Answer;
    call.onDoubt?.();
    throw unexpectedResponse(response);
  }

  async send(path: string, call: Call): Promise<{ response: Response; text: string }> {
    const retries = call.retries ?? this.settings.retries ?? 5;
    const timeoutMs = call.timeoutMs ?? this.settings.timeoutMs ?? 30_000;
    const idempotencyKey =
      call.method === "POST" ? (call.idempotencyKey ?? newIdempotencyKey()) : undefined;
    for (let failures = 0; ; failures++) {
      call.signal?.throwIfAborted();
      const watchdog = new Watchdog(timeoutMs + (call.waitMs ?? 0), call.signal);
      try {
        const response = await this.open(path, {
          ...call,
          idempotencyKey,
          signal: watchdog.signal,
        });
        return { response, text: await response.text() };
      } catch (error) {
        const isProblem = error instanceof ProblemError;
        if (!isProblem || error.status >= 500) call.onDoubt?.();
        call.signal?.throwIfAborted();
        const tooLong = isProblem && (error.retryAfterSeconds ?? 0) > MAX_RETRY_AFTER_SECONDS;
        if (failures >= retries || tooLong || !isTransient(error)) {
          throw isProblem ? error : new UnreachableError(this.url, error, idempotencyKey);
        }
        await sleep(backoffMs(failures, error), call.signal);
      } finally {
        watchdog.close();
      }
    }
  }

  /** One attempt, with the body left unread. */
  async open(path: string, call: Call): Promise<Response> {
    const { method, body, signal, idempotencyKey } = call;
    const headers = { ...call.headers };
    if (body !== undefined) headers["Content-Type"] = "application/json";
    if (idempotencyKey) headers["Idempotency-Key"] = idempotencyKey;
    const response = await fetch(this.address(path, call.query), { method, headers, body, signal });
    if (!response.ok) throw await readProblem(response);
    const offset = Date.parse(response.headers.get("Date") ?? "") + 500 - Date.now();
    if (Math.abs(offset - this.#clockOffsetMs) > CLOCK_TOLERANCE_MS) this.#clockOffsetMs = offset;
    return response;
  }

  address(path: string, query: object = {}): string {
    const pairs = Object.entries(query as Record<string, Scalar | Scalar[] | undefined>).flatMap(
      ([name, value]) => [value ?? []].flat().map((each) => [name, String(each)]),
    );
    return this.url + path + (pairs.length ? `?${new URLSearchParams(pairs).toString()}` : "");
  }
}

export function seatHeaders(token?: string, forSeatId?: string): Record<string, string> {
  return { ...bearer(token), ...(forSeatId && { "Theurgy-Seat": forSeatId }) };
}

export function bearer(token: string | undefined): Record<string, string> {
  if (!token) return {};
  // `fetch` would throw the same error as for a dead network, and be retried.
  if (!/^[ -~]+$/.test(token.trim())) {
    throw new TheurgyError("This token has characters that no token has. Copy it again.");
  }
  return { Authorization: `Bearer ${token.trim()}` };
}
