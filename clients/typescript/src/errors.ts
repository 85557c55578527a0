import type { Schemas } from "./types.js";

/** What every failed call throws, unless your own signal aborted it. */
export class TheurgyError extends Error {
  override name = "TheurgyError";
}

/** The service rejected the request. `message` is its `detail`, for the programmer. */
export class ProblemError extends TheurgyError {
  override name = "ProblemError";
  readonly status: number;
  /** Stable, such as `invalid_field` or `stale_version`. */
  readonly code: string;
  /** What to show a player. */
  readonly playerMessage: string;
  /** The rule of the game that refused it, such as `EG-11`. */
  readonly rule: string | undefined;
  readonly errors: Schemas["FieldProblem"][];
  readonly batchIndex: number | undefined;
  /** At an `entered` table: the rolls to make, in the order in which `faces` takes them. */
  readonly facesWanted: Schemas["FacesWanted"][];
  /** On a 401: the seat has left or was removed, so no other token holds it either. */
  readonly seatGone: boolean;

  constructor(
    problem: Omit<Schemas["ProblemDetails"], "type" | "title" | "message"> & { message?: string },
    readonly retryAfterSeconds?: number,
  ) {
    super(problem.detail);
    this.status = problem.status;
    this.code = problem.code;
    this.playerMessage = problem.message ?? problem.detail;
    this.rule = problem.rule;
    this.errors = problem.errors ?? [];
    this.batchIndex = problem.batch_index;
    this.facesWanted = problem.faces_wanted ?? [];
    this.seatGone = problem.seat_gone ?? false;
  }
}

/** No answer came. An action may have been taken: send it again with this `idempotencyKey`. */
export class UnreachableError extends TheurgyError {
  override name = "UnreachableError";

  constructor(
    url: string,
    cause: unknown,
    readonly idempotencyKey?: string,
  ) {
    super(`No answer came from ${url}. Check the address and your connection.`, { cause });
  }
}

/** An outbox held back a changed move, because the one that it was to replace had landed. */
export class EarlierMoveLandedError extends TheurgyError {
  override name = "EarlierMoveLandedError";

  constructor() {
    super("Your earlier try had landed, so this one was not made. Send it again if you mean both.");
  }
}

/** The error for a failed response, which may come from a proxy and not from the service. */
export async function readProblem(response: Response): Promise<ProblemError> {
  const wait = Number(response.headers.get("Retry-After")) || undefined;
  const text = await response.text();
  if (response.headers.get("Content-Type")?.startsWith("application/problem+json")) {
    return new ProblemError(JSON.parse(text) as Schemas["ProblemDetails"], wait);
  }
  return unexpectedResponse(response, wait);
}

export function unexpectedResponse({ status, url }: Response, wait?: number): ProblemError {
  const detail = `${url} answered ${status}, and not as a Theurgy service would.`;
  const message =
    status === 413 ? "That is too large to send." : "The table did not answer. Try again shortly.";
  return new ProblemError({ status, code: "unexpected_answer", detail, message }, wait);
}
