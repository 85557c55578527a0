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

/** The names that the service's refusals may use, which a player is shown in other words. */
function apiNames() {
  const labelsOf = (game) =>
    Object.fromEntries(
      Object.entries(spec.paths)
        .filter(([path]) => path.startsWith(`/v1/${game}/tables/{table_id}/actions/`))
        .map(([path, { post }]) => [path.split("/").at(-1), post.summary.replace(/ \(.*/, "")])
        .filter(([action]) => action.includes("-")),
    );
  const inBodies = Object.values(schemas)
    .flatMap(({ properties = {} }) => Object.entries(properties))
    .flatMap(([name, field]) => [name, ...(field.enum ?? [])]);
  const inQueries = Object.values(spec.paths)
    .flatMap(Object.values)
    .flatMap(({ parameters = [] }) => parameters.flatMap(({ name }) => name ?? []));
  const fields = [...inBodies, ...inQueries].filter((name) => name.includes("_"));
  return {
    actions: { DR: labelsOf("divine-right"), EG: labelsOf("enemy-gods") },
    fields: [...new Set(fields)],
  };
}

export const BUILD = {
  assetNames: "[name]",
  loader: { ".woff2": "file" },
  define: { GAME_OPTIONS: JSON.stringify(gameOptions()), API_NAMES: JSON.stringify(apiNames()) },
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
