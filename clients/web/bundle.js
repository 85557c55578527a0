// Writes the bundle that the service serves. With --check, it fails if that one is stale.

import { Buffer } from "node:buffer";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

import { build } from "esbuild";

import { BUILD, licences, read } from "./build-options.js";

const HERE = import.meta.dirname;
const SERVED = join(HERE, "../../service/theurgy/api/web");

async function bundle() {
  const { outputFiles } = await build({
    absWorkingDir: HERE,
    entryPoints: { table: "src/main.tsx" },
    outdir: SERVED,
    ...BUILD,
    write: false,
  });
  return new Map([
    ...outputFiles.map((file) => [basename(file.path), file.contents]),
    ["index.html", read("src/index.html")],
    ["icon.svg", read("src/icon.svg")],
    ["licences.txt", Buffer.from(licences())],
  ]);
}

const fresh = await bundle();
const served = existsSync(SERVED) ? readdirSync(SERVED) : [];
const isCurrent = (name) =>
  served.includes(name) &&
  fresh.has(name) &&
  readFileSync(join(SERVED, name)).equals(fresh.get(name));
const stale = [...new Set([...served, ...fresh.keys()])].filter((name) => !isCurrent(name));

if (!process.argv.includes("--check")) {
  mkdirSync(SERVED, { recursive: true });
  for (const name of stale) {
    if (fresh.has(name)) writeFileSync(join(SERVED, name), fresh.get(name));
    else rmSync(join(SERVED, name));
  }
} else if (stale.length) {
  console.error(
    `The web table's bundle is stale (${stale.join(", ")}). Run make web, and commit it.`,
  );
  process.exitCode = 1;
}
