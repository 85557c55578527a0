import { ProblemError, Theurgy } from "@theurgy/client";

import { outbox } from "./connection/outbox";

/** The service that served this script from its `/web/`, with any proxy's path prefix. */
export const SERVICE_URL = new URL("..", import.meta.url).href.slice(0, -1);

/** For a whole table, on its way up or down. */
export const LONG_TRANSFER = { timeoutMs: 120_000 };

/** Someone is waiting, so it gives up sooner than a script. */
export function service(operatorToken?: string): Theurgy {
  return new Theurgy(SERVICE_URL, { operatorToken, outbox, retries: 3, timeoutMs: 15_000 });
}

export function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return error instanceof ProblemError && statuses.includes(error.status);
}
