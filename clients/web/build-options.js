// What any bundle of the web table's pages needs: the service's own, or one that embeds them.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { parse } from "yaml";

const BUNDLED = ["preact", "eventsource-parser", "@fontsource/cinzel", "@fontsource/alegreya-sans"];

export const read = (path) => readFileSync(join(import.meta.dirname, path));

/** No table exists yet to list a new table's options, so they come from the spec. */
function gameOptions() {
  const { schemas } = parse(read("../../openapi.yaml").toString()).components;
  return {
    "enemy-gods": schemas.EnemyGodsHouseRulesInput.properties,
    "divine-right": schemas.DivineRightVariantsInput.properties,
  };
}

export const BUILD = {
  assetNames: "[name]",
  loader: { ".woff2": "file" },
  define: { GAME_OPTIONS: JSON.stringify(gameOptions()) },
  format: "esm",
  target: ["es2022", "chrome111", "firefox115", "safari16.4"],
  bundle: true,
  minify: true,
};

/** `more` names the licence file of each other package in the bundle. */
export function licences(more = {}) {
  const files = {
    ...Object.fromEntries(BUNDLED.map((name) => [name, "LICENSE"])),
    "immutable-json-patch": "LICENSE.md",
    ...more,
  };
  const texts = Object.entries(files).map(
    ([name, file]) => `${name}\n\n${read(`../node_modules/${name}/${file}`)}`,
  );
  return texts.join("\n\n").replaceAll("\r", "");
}
