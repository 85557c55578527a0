import { createParser, type EventSourceMessage } from "eventsource-parser";

import { notTheurgy } from "./errors.js";
import { backoffMs, isTransient, pause } from "./retries.js";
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

type Open = (after: string | undefined, signal: AbortSignal) => Promise<Response>;

/** Each event once and in order, through any number of reconnects. */
export async function* follow<Event>(open: Open, options: StreamOptions): AsyncGenerator<Event> {
  const { signal, onStatus, silenceMs = 45_000 } = options;
  const isOver = () => signal?.aborted ?? false;
  let after = options.after;
  let failures = 0;
  while (!isOver()) {
    const watchdog = new Watchdog(silenceMs, signal);
    const arrived: EventSourceMessage[] = [];
    let askedMs = 0;
    let failure: unknown;
    const parser = createParser({
      onEvent: (message) => arrived.push(message),
      onComment: () => (failures = 0),
      onRetry: (ms) => (askedMs = ms),
    });
    try {
      const reader = textOf(await open(after, watchdog.signal));
      onStatus?.("live");
      for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
        watchdog.feed();
        parser.feed(chunk.value);
        for (const message of arrived.splice(0)) {
          if (isOver()) return;
          after = message.id;
          failures = 0;
          yield JSON.parse(message.data) as Event;
        }
      }
    } catch (error) {
      if (!isTransient(error)) throw error;
      failure = error;
    } finally {
      watchdog.close();
    }
    if (isOver()) return;
    onStatus?.("reconnecting");
    await pause(askedMs + backoffMs(failures++, failure), signal);
  }
}

function textOf(response: Response): ReadableStreamDefaultReader<string> {
  if (!response.body || !response.headers.get("Content-Type")?.startsWith("text/event-stream")) {
    throw notTheurgy(response);
  }
  return response.body.pipeThrough(new TextDecoderStream()).getReader();
}
