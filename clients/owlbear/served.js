// Writes the extension that the service serves. It loads the web table's bundle, one folder up.

import { join } from "node:path";

import { SERVED, updateServed } from "../web/output.js";
import { extensionFiles } from "./files.js";

const webTable = {
  name: "web table",
  setup(build) {
    build.onResolve({ filter: /^(@theurgy\/web\/|preact\/jsx-runtime$)/ }, ({ path }) => ({
      path: path.endsWith(".css") ? "../table.css" : "../table.js",
      external: true,
    }));
  },
};

updateServed(join(SERVED, "owlbear"), await extensionFiles({ plugins: [webTable] }));
