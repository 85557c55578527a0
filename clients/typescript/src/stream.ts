import { createParser, type EventSourceMessage } from "eventsource-parser";

import { unexpectedResponse } from "./errors.js";
import { backoffMs, isTransient, sleep } from "./retries.js";
import { Watchdog } from "./watchdog.js";

export type StreamStatus = "live" | "reconnecting";

export interface StreamOptions {
  /** An event's id, or a view's `cursor`. From the start of the log if none. */
  after?: string;
  /** Aborting it ends the stream without an error. */
  signal?: AbortSignal;
  onStatus?: (status: StreamStatus) => void;
  /** Reconnect after this long without an event or a heartbeat. 45,000 by default. */
  silenceMs?: number;
}

export type Open = (after: string | undefined, signal: AbortSignal) => Promise<Response>;

/**
 * Each message in order, and each event once, through any number of reconnects. If `decode` throws,
 * it reconnects from before that message.
 */
export async function* follow<Item>(
  open: Open,
  decode: (message: EventSourceMessage) => Item,
  options: StreamOptions,
): AsyncGenerator<Item> {
  const { signal, onStatus, silenceMs = 45_000 } = options;
  const isAborted = () => signal?.aborted ?? false;
  let after = options.after;
  let failures = 0;
  while (!isAborted()) {
    const watchdog = new Watchdog(silenceMs, signal);
    const arrived: EventSourceMessage[] = [];
    let retryMs = 0;
    let failure: unknown;
    const parser = createParser({
      onEvent: (message) => arrived.push(message),
      onComment: () => (failures = 0),
      onRetry: (ms) => (retryMs = ms),
    });
    try {
      const reader = textReader(await open(after, watchdog.signal));
      onStatus?.("live");
      for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
        watchdog.reset();
        parser.feed(chunk.value);
        for (const message of arrived.splice(0)) {
          if (isAborted()) return;
          const item = decode(message);
          after = message.id ?? after;
          // Every reconnect may start with a view, so only an event shows that the stream works.
          if (message.id) failures = 0;
          yield item;
        }
      }
    } catch (error) {
      if (!isTransient(error)) throw error;
      failure = error;
    } finally {
      watchdog.close();
    }
    if (isAborted()) return;
    onStatus?.("reconnecting");
    await sleep(retryMs + backoffMs(failures++, failure), signal);
  }
}

function textReader(response: Response): ReadableStreamDefaultReader<string> {
  if (!response.body || !response.headers.get("Content-Type")?.startsWith("text/event-stream")) {
    throw unexpectedResponse(response);
  }
  return response.body.pipeThrough(new TextDecoderStream()).getReader();
}
