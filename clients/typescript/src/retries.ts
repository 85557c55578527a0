import { ProblemError } from "./errors.js";

const BASE_BACKOFF_MS = 250;
const MAX_BACKOFF_MS = 8000;

/** Whether the same request could succeed later. */
export function isTransient(error: unknown): boolean {
  return !(error instanceof ProblemError) || error.status === 429 || error.status >= 500;
}

/** At least what the service asked for, plus jitter, so that clients do not all retry at once. */
export function backoffMs(failures: number, error?: unknown): number {
  const asked = error instanceof ProblemError ? (error.retryAfterSeconds ?? 0) * 1000 : 0;
  const ceiling = Math.min(MAX_BACKOFF_MS, BASE_BACKOFF_MS * 2 ** failures);
  return asked + (ceiling * (1 + Math.random())) / 2;
}

/** Waits, or ends early when the signal aborts. */
export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, signal?.aborted ? 0 : ms);
    signal?.addEventListener("abort", end);
  });
}

/** `crypto.randomUUID` is missing on plain-HTTP pages, such as a table on a home network. */
export function newIdempotencyKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
