// Writes the bundle that the service serves. With --check, it fails if that one is stale.

import { Buffer } from "node:buffer";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

import { build } from "esbuild";
import { parse } from "yaml";

const HERE = import.meta.dirname;
const SERVED = join(HERE, "../../service/theurgy/api/web");
const BUNDLED = ["preact", "eventsource-parser", "@fontsource/cinzel", "@fontsource/alegreya-sans"];

const read = (path) => readFileSync(join(HERE, path));

/** No table exists yet to list a new table's options, so they come from the spec. */
function gameOptions() {
  const { schemas } = parse(read("../../openapi.yaml").toString()).components;
  return {
    "enemy-gods": schemas.EnemyGodsHouseRulesInput.properties,
    "divine-right": schemas.DivineRightVariantsInput.properties,
  };
}

async function bundle() {
  const { outputFiles } = await build({
    absWorkingDir: HERE,
    entryPoints: { table: "src/main.tsx" },
    outdir: SERVED,
    assetNames: "[name]",
    loader: { ".woff2": "file" },
    define: { GAME_OPTIONS: JSON.stringify(gameOptions()) },
    format: "esm",
    target: ["es2022", "chrome111", "firefox115", "safari16.4"],
    bundle: true,
    minify: true,
    write: false,
  });
  const licences = BUNDLED.map((name) => `${name}\n\n${read(`../node_modules/${name}/LICENSE`)}`);
  return new Map([
    ...outputFiles.map((file) => [basename(file.path), file.contents]),
    ["index.html", read("src/index.html")],
    ["icon.svg", read("src/icon.svg")],
    ["licences.txt", Buffer.from(licences.join("\n\n").replaceAll("\r", ""))],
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
