// Reads `problems`, `views` and `events` as JSON, and prints the texts that the web table shows.

const { readFileSync } = require("node:fs");
const { createRequire } = require("node:module");
const { join } = require("node:path");

const WEB = join(__dirname, "../../../clients/web");
const ENTRY = `
  export { ProblemError } from "@theurgy/client";
  export { optionsOf } from "./src/lobby/inputs";
  export { withLabels } from "./src/moves/labels";
  export { errorText } from "./src/wording/refusals";
  export { TableWording } from "./src/wording/TableWording";`;

async function main() {
  const { BUILD } = await import(join(WEB, "build-options.js"));
  const { buildSync } = createRequire(join(WEB, "bundle.js"))("esbuild");
  const built = buildSync({ ...BUILD, stdin: { contents: ENTRY, resolveDir: WEB }, outdir: WEB, write: false });
  const web = await import(`data:text/javascript,${encodeURIComponent(built.outputFiles[0].text)}`);
  const { problems = [], views = [], events = [] } = JSON.parse(readFileSync(0, "utf8"));

  // Forms do not ask for new ids.
  const ofInput = ({ kind, label, help, choices = [], fields = [] }) =>
    kind === "id"
      ? []
      : [label, help, ...choices.map((it) => it.label), ...fields.flatMap(ofInput)];
  const ofOffer = ({ action, label, inputs, warning, price }) => [
    ...[label, warning, price?.text],
    ...inputs.flatMap((input) => ofInput(web.withLabels(action, input))),
  ];
  const wordings = views.map((view) => new web.TableWording(view));
  const table = [
    ...["divine-right", "enemy-gods"].flatMap(web.optionsOf).flatMap(ofInput),
    ...events.map((event) => wordings.at(-1).event(event).summary),
    ...wordings.flatMap(({ table }) => [
      ...[...table.waiting_on, ...(table.blocked_actions ?? [])].map(({ reason }) => reason),
      ...table.legal_actions.flatMap(ofOffer),
    ]),
  ];
  console.log(
    JSON.stringify({
      problems: problems.map((problem) => web.errorText(new web.ProblemError(problem))),
      table: [...new Set(table)].filter(Boolean),
    }),
  );
}

main();
