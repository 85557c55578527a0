// What any bundle of the web table's pages needs: the service's own, or one that embeds them.

import { parse } from "yaml";

import { CLIENT_LICENCES, read } from "./output.js";

const spec = parse(read("../../openapi.yaml").toString());
const { schemas } = spec.components;

/** No table exists yet to list a new table's options, so they come from the spec. */
function gameOptions() {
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

export const TABLE_LICENCES = {
  preact: "LICENSE",
  "@fontsource/cinzel": "LICENSE",
  "@fontsource/alegreya-sans": "LICENSE",
  ...CLIENT_LICENCES,
};
