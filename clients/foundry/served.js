// Writes the module that the service serves: node served.js [--check] [FOLDER]
// Foundry updates a module only to a higher version, so each change raises the version's last part.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { read, SERVED, stale, updateServed } from "../web/output.js";
import { moduleFiles } from "./files.js";

const folder = process.argv.slice(2).find((each) => each !== "--check") ?? join(SERVED, "foundry");
const manifest = JSON.parse(read("../foundry/module.json"));
const files = await moduleFiles();

function withRevision(revision) {
  const version = `${manifest.version}.${revision}`;
  return files.set("module.json", `${JSON.stringify({ ...manifest, version }, null, 2)}\n`);
}

const path = join(folder, "module.json");
const last = existsSync(path) ? +JSON.parse(readFileSync(path)).version.split(".").at(-1) : 0;
// With the time in it, a revision also rises over those of other branches.
const next = Math.max(last + 1, Math.floor(Date.now() / 1000));
updateServed(folder, withRevision(stale(folder, withRevision(last)).length ? next : last));
