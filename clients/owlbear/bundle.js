// Writes the extension for one service as static files, and serves them if it is given a port:
// node bundle.js SERVICE_URL FOLDER [PORT]

import { copyFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";

import { Theurgy } from "@theurgy/client";
import { build, context } from "esbuild";

import { BUILD, licences } from "../web/build-options.js";

const SDK_LICENCES = {
  "@owlbear-rodeo/sdk": "LICENSE",
  events: "LICENSE",
  immer: "LICENSE",
  "js-base64": "LICENSE.md",
  uuid: "LICENSE.md",
};

const [typed = "", folder = "dist", port] = process.argv.slice(2);
const [service, outdir] = [typed.trim().replace(/\/+$/, ""), resolve(folder)];
try {
  new Theurgy(service);
} catch (error) {
  console.error(error.message);
  process.exit(2);
}

await build({
  ...BUILD,
  absWorkingDir: import.meta.dirname,
  entryPoints: { extension: "src/main.tsx" },
  outdir,
  // The web table talks to the service that served it. Here that is fixed now, and never read
  // from the room, where any player could point everyone's tokens at another server.
  define: { ...BUILD.define, "import.meta.url": JSON.stringify(`${service}/web/table.js`) },
});
for (const path of ["src/index.html", "src/manifest.json", "../web/src/icon.svg"]) {
  copyFileSync(join(import.meta.dirname, path), join(outdir, basename(path)));
}
writeFileSync(join(outdir, "licences.txt"), licences(SDK_LICENCES));

if (port) {
  // Owlbear Rodeo's own page fetches the manifest.
  const options = { servedir: outdir, host: "127.0.0.1", port: +port, cors: { origin: "*" } };
  await (await context({})).serve(options);
  console.log(`Add http://127.0.0.1:${port}/manifest.json to Owlbear Rodeo. Ctrl-C stops this.`);
}
