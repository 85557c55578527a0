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
const parser = "../node_modules/eventsource-parser/LICENSE";
copyFileSync(join(import.meta.dirname, parser), join(outdir, "eventsource-parser-licence.txt"));
console.log(`The module is in ${outdir}.`);
