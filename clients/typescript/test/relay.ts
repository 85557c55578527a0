/** The service under test, and orders to the fault relay that the Python client ships. */

import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after } from "node:test";

import { type Settings, Theurgy } from "../src/index.js";

export const SERVICE = process.env.THEURGY_URL ?? "";

/** An order's name, and its fields. */
export type Fault = [string, object?];

export const loseTheAnswer: Fault = ["lose-answer"];
export const staySilent: Fault = ["hold-request"];
export const cutAfter = (bytes: number): Fault => ["cut-answer", { after_bytes: bytes }];

export function answerWith(status: number, retryAfter = 0): Fault {
  return ["refuse", { status, retry_after: retryAfter, page: "<h1>A proxy's page</h1>" }];
}

let relay: ChildProcess | undefined;
let started: Promise<string> | undefined;
after(() => relay?.kill());

async function start(): Promise<string> {
  const words = ["-m", "theurgy_client", "relay", "--json"];
  const child = spawn(process.env.PYTHON ?? "python3", words, {
    stdio: ["ignore", "pipe", "inherit"],
  });
  relay = child;
  const lines = createInterface(child.stdout);
  const [line] = (await Promise.race([once(lines, "line"), once(lines, "close")])) as [string?];
  return (JSON.parse(line ?? assert.fail("The relay did not start.")) as { url: string }).url;
}

/** A client whose next requests meet these faults, in turn. A file's tests share one relay. */
export async function relayed(faults: Fault[], settings?: Settings) {
  const url = await (started ??= start());
  const order = async ([name, fields]: Fault) => {
    const body = JSON.stringify(fields);
    const response = await fetch(`${url}/_relay/${name}`, { method: "POST", body });
    assert(response.ok, await response.text());
  };
  const state = async () =>
    (await (await fetch(`${url}/_relay`)).json()) as { pending: number; requests: string[] };
  for (const fault of [["clear"] as Fault, ...faults]) await order(fault);
  return { theurgy: new Theurgy(url, settings), url, order, state };
}

export function newTable() {
  const dice = { mode: "scripted" as const, faces: [2, 3, 4, 2, 2, 4, 6, 1, 3] };
  return new Theurgy(SERVICE).create("enemy-gods", { name: "Friday", host_name: "Mara", dice });
}
