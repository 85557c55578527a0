/** Aborts a request when the caller does, or when no data has come for too long. */
export class Watchdog {
  readonly #controller = new AbortController();
  readonly #abort = () => this.#controller.abort();
  #timer: ReturnType<typeof setTimeout> | undefined;
  readonly signal = this.#controller.signal;

  constructor(
    private readonly ms: number,
    private readonly caller?: AbortSignal,
  ) {
    caller?.addEventListener("abort", this.#abort);
    this.reset();
  }

  /** Restarts the timeout. */
  reset(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#abort, this.ms);
  }

  /** Ends the request, if it is still open. */
  close(): void {
    clearTimeout(this.#timer);
    this.caller?.removeEventListener("abort", this.#abort);
    this.#abort();
  }
}
