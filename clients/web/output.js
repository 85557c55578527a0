// A build's files, as a Map from name to contents, and the folders that they are written to.

import { Buffer } from "node:buffer";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

import { build } from "esbuild";

export const SERVED = join(import.meta.dirname, "../../service/theurgy/api/web");

export const CLIENT_LICENCES = {
  "eventsource-parser": "LICENSE",
  "immutable-json-patch": "LICENSE.md",
};

export const read = (path) => readFileSync(join(import.meta.dirname, path));

/** `licences` names the licence file of each package in the bundle. */
export async function bundle(options, licences) {
  const { outputFiles } = await build({ ...options, outdir: SERVED, write: false });
  const texts = Object.entries(licences).map(
    ([name, file]) => `${name}\n\n${read(`../node_modules/${name}/${file}`)}`,
  );
  return new Map([
    ...outputFiles.map((file) => [basename(file.path), file.contents]),
    ["licences.txt", texts.join("\n\n").replaceAll("\r", "")],
  ]);
}

export function write(folder, files) {
  mkdirSync(folder, { recursive: true });
  for (const [name, contents] of files) writeFileSync(join(folder, name), contents);
}

/** The names of the files in which a folder differs from a build. */
export function stale(folder, files) {
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  const present = entries.filter((each) => each.isFile()).map(({ name }) => name);
  const isCurrent = (name) =>
    present.includes(name) &&
    files.has(name) &&
    readFileSync(join(folder, name)).equals(Buffer.from(files.get(name)));
  return [...new Set([...present, ...files.keys()])].filter((name) => !isCurrent(name));
}

/** Brings a folder that the service serves up to date. With --check, it fails if that is stale. */
export function updateServed(folder, files) {
  const names = stale(folder, files);
  if (!process.argv.includes("--check")) {
    for (const name of names) rmSync(join(folder, name), { force: true });
    write(
      folder,
      [...files].filter(([name]) => names.includes(name)),
    );
  } else if (names.length) {
    console.error(`${folder} is stale (${names.join(", ")}). Run make web, and commit it.`);
    process.exitCode = 1;
  }
}
