import { once } from "node:events";
import { createServer, type IncomingMessage, request, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { TestContext } from "node:test";

import { type Settings, Theurgy } from "../src/index.js";

export const SERVICE = process.env.THEURGY_URL ?? "";

/** Injects a fault into one request. `forward` sends it to the service, and gives the service's answer. */
export type Fault = (answer: ServerResponse, forward: () => Promise<IncomingMessage>) => unknown;

const pass: Fault = async (answer, forward) => {
  const real = await forward();
  real.pipe(answer.writeHead(real.statusCode ?? 502, real.headers));
};

/** A client whose requests reach the real service through a relay, which injects `faults`. */
export async function relayed(t: TestContext, faults: Fault[], settings?: Settings) {
  const requests: IncomingMessage[] = [];
  const server = createServer((asked, answer) => {
    requests.push(asked);
    const forward = () =>
      new Promise<IncomingMessage>((resolve) => {
        const { method, headers, url = "" } = asked;
        const onward = request(SERVICE + url, { method, headers, agent: false }, resolve);
        asked.pipe(onward).on("error", () => answer.destroy());
        answer.on("close", () => onward.destroy());
      });
    (faults.shift() ?? pass)(answer, forward);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  const url = `http://127.0.0.1:${port}`;
  return { theurgy: new Theurgy(url, settings), requests, url };
}

export const loseTheAnswer: Fault = async (answer, forward) => {
  await forward();
  answer.destroy();
};

export const staySilent: Fault = () => undefined;

export function answerWith(status: number, headers: Record<string, string> = {}): Fault {
  return (answer) => answer.writeHead(status, headers).end("<h1>A proxy's page</h1>");
}

/** Lets this many bytes of a stream through, and then cuts it. */
export function cutAfter(bytes: number): Fault {
  return async (answer, forward) => {
    const real = await forward();
    answer.writeHead(200, { "Content-Type": "text/event-stream" });
    let left = bytes;
    for await (const chunk of real as AsyncIterable<Buffer>) {
      // Without the service's `retry:`, the test need not wait a second for each reconnect.
      const piece = Buffer.from(chunk.toString("latin1").replace("retry: 1000", ""), "latin1");
      await new Promise((written) => answer.write(piece.subarray(0, left), written));
      if ((left -= piece.length) <= 0) break;
    }
    answer.socket?.end();
  };
}

export function newTable() {
  const dice = { mode: "scripted" as const, faces: [2, 3, 4, 2, 2, 4, 6, 1, 3] };
  return new Theurgy(SERVICE).create("enemy-gods", { name: "Friday", host_name: "Mara", dice });
}
