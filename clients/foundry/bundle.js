// Writes the module as Foundry installs it: node bundle.js FOLDER [SERVICE_URL]

import { resolve } from "node:path";

import { read, write } from "../web/output.js";
import { moduleFiles } from "./files.js";

const [folder = "dist", service] = process.argv.slice(2);
const manifest = { ...JSON.parse(read("../foundry/module.json")), flags: { theurgy: { service } } };
write(folder, (await moduleFiles()).set("module.json", JSON.stringify(manifest, null, 2)));
console.log(`The module is in ${resolve(folder)}.`);
