// Prints the web table's script with one safeguard taken out, which its argument names.

const { readFileSync } = require("node:fs");
const { createRequire } = require("node:module");
const { join } = require("node:path");

const WEB = join(__dirname, "../../../../clients/web");

const ALTERATIONS = {
  outbox: [/web.src.service\.ts$/, /(new Theurgy\(.*) outbox,/, "$1"],
  openAsSeen: [/moves.pinning\.ts$/, /function openAsSeen\(.*\{/, "$& return resolve(legal, target);"],
  follow: [
    /moves.pinning\.ts$/,
    /function follow\(.*\{/,
    `$& const offer = open.offers.find(({ label }) => label === shown.offer.label);
     return { shown: { ...shown, offer: offer ?? open.offers[0] ?? shown.offer } };`,
  ],
};

async function main() {
  const [filter, pattern, replacement] = ALTERATIONS[process.argv[2]];
  const { BUILD } = await import(join(WEB, "build-options.js"));
  const { build } = createRequire(join(WEB, "bundle.js"))("esbuild");
  let isAltered = false;
  const alter = ({ path }) => {
    const source = readFileSync(path, "utf8");
    isAltered = pattern.test(source);
    return { contents: source.replace(pattern, replacement), loader: "ts" };
  };
  const { outputFiles } = await build({
    ...BUILD,
    entryPoints: [join(WEB, "src/main.tsx")],
    outdir: WEB,
    write: false,
    plugins: [{ name: "alter", setup: (plugin) => plugin.onLoad({ filter }, alter) }],
  });
  if (!isAltered) throw new Error("The source no longer has what this takes out.");
  process.stdout.write(outputFiles.find(({ path }) => path.endsWith(".js")).text);
}

main();
