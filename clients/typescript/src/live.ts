import type { EventSourceMessage } from "eventsource-parser";
import {
  existsIn,
  immutableJSONPatch,
  type JSONPatchDocument,
  parsePath,
} from "immutable-json-patch";

import { TheurgyError } from "./errors.js";
import { follow, type Open } from "./stream.js";
import type { Game, KnownEvent, Table } from "./types.js";

export type LiveStatus = "connecting" | "live" | "reconnecting" | "closed";

export interface LiveOptions {
  /** Tell of the events after this one. From now on if none, and `"0"` for the whole log. */
  after?: string;
  /** Aborting it closes the live table. */
  signal?: AbortSignal;
  /** Reconnect after this long without a message or a heartbeat. 45,000 by default. */
  silenceMs?: number;
}

/** What `on` can listen for, and what the listener is given. */
export interface LiveUpdates<G extends Game = Game> {
  /** A new brief view. The parts that a patch did not touch are the same objects as before. */
  change: Table<G>;
  /** Each event, once and in order. */
  event: KnownEvent<G>;
  status: LiveStatus;
}

/** A seat's brief view, kept current over one stream. `seat.live()` gives you one. */
export class LiveTable<G extends Game = Game> {
  readonly #controller = new AbortController();
  readonly #updates = new EventTarget();
  #table: Table<G> | undefined;
  #status: LiveStatus = "connecting";
  #error: Error | undefined;

  constructor(open: Open, { after, signal, silenceMs }: LiveOptions) {
    signal?.addEventListener("abort", () => this.close(), { signal: this.#controller.signal });
    if (signal?.aborted) this.close();
    this.#follow(open, { after, silenceMs }).catch((error: unknown) => this.#end(error as Error));
  }

  /** The latest brief view, once the first has come. It is replaced, and never changed in place. */
  get table(): Table<G> | undefined {
    return this.#table;
  }

  get status(): LiveStatus {
    return this.#status;
  }

  /** Why it closed itself: a `ProblemError`, 401 for a lost seat or 404 for a deleted table. */
  get error(): Error | undefined {
    return this.#error;
  }

  /** Adds a listener, and returns the function that removes it. */
  on<K extends keyof LiveUpdates>(
    kind: K,
    listener: (update: LiveUpdates<G>[K]) => void,
  ): () => void {
    const call = (event: Event) => listener((event as CustomEvent<LiveUpdates<G>[K]>).detail);
    this.#updates.addEventListener(kind, call);
    return () => this.#updates.removeEventListener(kind, call);
  }

  /** The first view, now or later, that passes `test`. It throws if the live table closes first. */
  async until(
    test: (table: Table<G>) => boolean = () => true,
    { signal }: { signal?: AbortSignal } = {},
  ): Promise<Table<G>> {
    const unseen = this.#table ? [this.#table] : [];
    let wake: () => void = () => undefined;
    const onUpdate = () => wake();
    const stops = [
      this.on("change", (table) => {
        unseen.push(table);
        wake();
      }),
      this.on("status", onUpdate),
      () => signal?.removeEventListener("abort", onUpdate),
    ];
    signal?.addEventListener("abort", onUpdate);
    try {
      for (;;) {
        const found = unseen.splice(0).find((table) => test(table));
        if (found) return found;
        signal?.throwIfAborted();
        if (this.#status === "closed")
          throw this.#error ?? new TheurgyError("This live table is closed.");
        await new Promise<void>((resolve) => (wake = resolve));
      }
    } finally {
      for (const stop of stops) stop();
    }
  }

  /** Ends the stream at once. It is safe in a listener, before the first view, and twice. */
  close(): void {
    this.#end();
  }

  #end(error?: Error): void {
    if (this.#status === "closed") return;
    this.#error = error;
    this.#controller.abort();
    this.#setStatus("closed");
  }

  async #follow(open: Open, options: LiveOptions): Promise<void> {
    const { signal } = this.#controller;
    // An open stream is not yet live: a full service answers 200 and sends no view.
    const onStatus = (status: LiveStatus) => {
      if (status === "reconnecting") this.#setStatus(status);
    };
    const decode = (message: EventSourceMessage) => this.#decode(message);
    for await (const { table, event } of follow(open, decode, { ...options, signal, onStatus })) {
      if (signal.aborted) return;
      if (event) this.#emit("event", event);
      if (!table) continue;
      this.#table = table;
      this.#emit("change", table);
      this.#setStatus("live");
    }
  }

  #decode(message: EventSourceMessage): { table?: Table<G>; event?: KnownEvent<G> } {
    const data: unknown = JSON.parse(message.data);
    if (message.event === "table") return { table: data as Table<G> };
    if (message.event === "patch") return { table: patched(this.#table, data as Patch) };
    return message.id ? { event: data as KnownEvent<G> } : {};
  }

  #setStatus(status: LiveStatus): void {
    if (this.#status === status || this.#status === "closed") return;
    this.#status = status;
    this.#emit("status", status);
  }

  #emit<K extends keyof LiveUpdates>(kind: K, detail: LiveUpdates<G>[K]): void {
    this.#updates.dispatchEvent(new CustomEvent(kind, { detail }));
  }
}

interface Patch {
  version: number;
  patch: JSONPatchDocument;
}

/** Throws if the patch does not fit. The stream then reconnects, and starts with a whole view. */
function patched<View extends { version: number }>(
  table: View | undefined,
  { version, patch }: Patch,
): View {
  const next = immutableJSONPatch<View>(table, patch, {
    // The library skips these where RFC 6902 has them fail.
    before(document, { op, path }) {
      if (op !== "add" && !existsIn(document, parsePath(document, path))) {
        throw new TheurgyError(`A patch names ${path}, which the view does not have.`);
      }
      return {};
    },
  });
  if (next.version !== version)
    throw new TheurgyError(`A patch did not lead to version ${version}.`);
  return next;
}
