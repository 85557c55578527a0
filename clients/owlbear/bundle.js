// Writes the extension for one service as static files, and serves them if it is given a port:
// node bundle.js SERVICE_URL FOLDER [PORT]

import { resolve } from "node:path";

import { Theurgy } from "@theurgy/client";
import { context } from "esbuild";

import { BUILD, TABLE_LICENCES } from "../web/build-options.js";
import { write } from "../web/output.js";
import { extensionFiles } from "./files.js";

const [typed = "", folder = "dist", port] = process.argv.slice(2);
const [service, outdir] = [typed.trim().replace(/\/+$/, ""), resolve(folder)];
try {
  new Theurgy(service);
} catch (error) {
  console.error(error.message);
  process.exit(2);
}

// The web table talks to the service that served it. Here that is fixed now, and never read
// from the room, where any player could point everyone's tokens at another server.
const define = { ...BUILD.define, "import.meta.url": JSON.stringify(`${service}/web/table.js`) };
write(outdir, await extensionFiles({ define }, TABLE_LICENCES));

if (port) {
  // Owlbear Rodeo's own page fetches the manifest.
  const options = { servedir: outdir, host: "127.0.0.1", port: +port, cors: { origin: "*" } };
  await (await context({})).serve(options);
  console.log(`Add http://127.0.0.1:${port}/manifest.json to Owlbear Rodeo. Ctrl-C stops this.`);
}
