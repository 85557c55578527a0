// Writes the bundle that the service serves. With --check, it fails if that one is stale.

import { BUILD, TABLE_LICENCES } from "./build-options.js";
import { bundle, read, SERVED, updateServed } from "./output.js";

const files = await bundle(
  { ...BUILD, absWorkingDir: import.meta.dirname, entryPoints: { table: "src/main.tsx" } },
  TABLE_LICENCES,
);
for (const name of ["index.html", "icon.svg", "icon.png", "manifest.json"])
  files.set(name, read(`src/${name}`));
updateServed(SERVED, files);
