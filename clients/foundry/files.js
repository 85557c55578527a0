// The module's files, but for its manifest.

import { bundle, CLIENT_LICENCES } from "../web/output.js";

export const moduleFiles = () =>
  bundle(
    {
      absWorkingDir: import.meta.dirname,
      entryPoints: ["src/main.ts", "src/theurgy.css"].map((path) => ({ in: path, out: "theurgy" })),
      format: "esm",
      target: "es2022",
      bundle: true,
      minify: true,
    },
    CLIENT_LICENCES,
  );
