// Writes the module as Foundry installs it: node bundle.js FOLDER

import { copyFileSync } from "node:fs";
import { join, resolve } from "node:path";

import { build } from "esbuild";

const outdir = resolve(process.argv[2] ?? "dist");
await build({
  absWorkingDir: import.meta.dirname,
  entryPoints: { theurgy: "src/main.ts" },
  outdir,
  format: "esm",
  target: "es2022",
  bundle: true,
});
copyFileSync(join(import.meta.dirname, "module.json"), join(outdir, "module.json"));
for (const [name, file] of [
  ["eventsource-parser", "LICENSE"],
  ["immutable-json-patch", "LICENSE.md"],
]) {
  copyFileSync(
    join(import.meta.dirname, "../node_modules", name, file),
    join(outdir, `${name}-licence.txt`),
  );
}
console.log(`The module is in ${outdir}.`);
