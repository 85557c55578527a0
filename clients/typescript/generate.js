// Writes src/openapi.ts: the spec's types, and the parts that each type of event always has.

import { readFileSync, writeFileSync } from "node:fs";

import openapiTS, { astToString } from "openapi-typescript";
import { parse } from "yaml";

const spec = parse(readFileSync(new URL("../../openapi.yaml", import.meta.url), "utf8"));

const eventParts = Object.entries(spec.components.schemas).flatMap(([name, schema]) => {
  const types = Object.entries(schema["x-event-types"] ?? {}).map(([type, { always }]) => {
    const parts = always.map((part) => JSON.stringify(part)).join(" | ") || "never";
    return `${type}: Required<Pick<components["schemas"]["${name}"], ${parts}>>;`;
  });
  return types.length ? [`${name}: {`, ...types, "};"] : [];
});

const types = astToString(await openapiTS(spec, { defaultNonNullable: false }));
writeFileSync(
  new URL("src/openapi.ts", import.meta.url),
  [types, "export interface eventParts {", ...eventParts, "}", ""].join("\n"),
);
