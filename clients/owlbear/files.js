// The extension's files.

import { BUILD } from "../web/build-options.js";
import { bundle, read } from "../web/output.js";

const SDK_LICENCES = {
  "@owlbear-rodeo/sdk": "LICENSE",
  events: "LICENSE",
  immer: "LICENSE",
  "js-base64": "LICENSE.md",
  uuid: "LICENSE.md",
};

export async function extensionFiles(options, licences = {}) {
  const entryPoints = { extension: "src/main.tsx" };
  const files = await bundle(
    { ...BUILD, absWorkingDir: import.meta.dirname, entryPoints, ...options },
    { ...licences, ...SDK_LICENCES },
  );
  for (const name of ["index.html", "background.html", "manifest.json"]) {
    files.set(name, read(`../owlbear/src/${name}`));
  }
  return files.set("icon.svg", read("src/icon.svg"));
}
