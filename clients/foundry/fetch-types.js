// Unpacks foundry-vtt-types into build/. As a dependency it would install Foundry's whole canvas
// and editor stack, some of it from git, and this module uses none of that.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";

const TYPES = "@league-of-foundry-developers/foundry-vtt-types@13.345.1";

const cwd = join(import.meta.dirname, "build");
const fetched = join(cwd, TYPES.split("@").at(-1));
if (!existsSync(fetched)) {
  rmSync(cwd, { recursive: true, force: true });
  mkdirSync(cwd);
  const pack = ["pack", "--silent", "--pack-destination", cwd, TYPES];
  execFileSync("tar", ["-xzf", execFileSync("npm", pack).toString().trim()], { cwd });
  mkdirSync(fetched);
}
