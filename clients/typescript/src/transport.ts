import {
  unexpectedResponse,
  ProblemError,
  readProblem,
  TheurgyError,
  UnreachableError,
} from "./errors.js";
import { backoffMs, isTransient, newIdempotencyKey, sleep } from "./retries.js";
import { Watchdog } from "./watchdog.js";

export interface Settings {
  /** For creating and importing tables, where the operator has closed that to others. */
  operatorToken?: string;
  /** How often a request is sent again after no answer, a 429 or a 5xx. 5 by default. */
  retries?: number;
  /** How long one attempt may take. 30,000 by default. */
  timeoutMs?: number;
}

export interface CallOptions {
  signal?: AbortSignal;
  /** One is made for you. Give your own to repeat a call safely, even after a restart. */
  idempotencyKey?: string;
}

export interface Call extends CallOptions {
  method?: "POST" | "DELETE";
  headers?: Record<string, string>;
  query?: object;
  body?: string;
  /** How long the service was asked to hold the request. */
  waitMs?: number;
}

type Scalar = string | number | boolean;

const MAX_RETRY_AFTER_SECONDS = 60;

/** Sends requests to one service. Every attempt at a POST has the same key, so it acts once. */
export class Transport {
  readonly url: string;

  constructor(
    url: string,
    private readonly settings: Settings,
  ) {
    this.url = url.trim().replace(/\/+$/, "");
    if (!/^https?:\/\/[^/?#\s]+[^?#\s]*$/i.test(this.url)) {
      throw new TheurgyError(`"${url}" is not a service's address, like http://127.0.0.1:8000.`);
    }
  }

  async json<Answer>(path: string, call: Call): Promise<Answer> {
    const { response, text } = await this.send(path, call);
    if (!response.headers.get("Content-Type")?.includes("json")) throw unexpectedResponse(response);
    return JSON.parse(text) as Answer;
  }

  async send(path: string, call: Call): Promise<{ response: Response; text: string }> {
    const { retries = 5, timeoutMs = 30_000 } = this.settings;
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
        call.signal?.throwIfAborted();
        const isProblem = error instanceof ProblemError;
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
    return response;
  }

  address(path: string, query: object = {}): string {
    const pairs = Object.entries(query as Record<string, Scalar | Scalar[] | undefined>).flatMap(
      ([name, value]) => [value ?? []].flat().map((each) => [name, String(each)]),
    );
    return this.url + path + (pairs.length ? `?${new URLSearchParams(pairs).toString()}` : "");
  }
}

export function bearer(token: string | undefined): Record<string, string> {
  if (!token) return {};
  // `fetch` would throw the same error as for a dead network, and be retried.
  if (!/^[ -~]+$/.test(token.trim())) {
    throw new TheurgyError("This token has characters that no token has. Copy it again.");
  }
  return { Authorization: `Bearer ${token.trim()}` };
}
