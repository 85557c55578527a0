import { MoveButton, Moves } from "../moves/Moves";
import { Blocked } from "../table/Blocked";
import { useTable } from "../table/context";
import { humanize } from "../format";
import { Total } from "./Total";

const PHASES: Record<string, string> = {
  setup: "Setting up",
  final_scene: "The Final Scene",
  ended: "The end",
};

export function Dilemma() {
  const { table } = useTable<"divine-right">();
  const { theme, dilemma, resolution, phase, scene, scene_name } = table;
  const variants = Object.entries(table.options).filter(([, isOn]) => isOn);
  // The table never waits for an app, so it is not given these as its move.
  const unawaited = [...(dilemma ? [] : ["set-dilemma"]), "start-session", "resolve-dilemma"];
  return (
    <section class="dilemma" aria-label="Dilemma">
      <div class="telling">
        <p class="eyebrow">
          {PHASES[phase] ?? `Scene ${scene}${scene_name ? ` · ${scene_name}` : ""}`}
          {variants.map(([name]) => (
            <span key={name} class="tag">
              {humanize(name)}
            </span>
          ))}
        </p>
        <h2 dir="auto">{theme ?? "What is worth giving up?"}</h2>
        <p class="prose" dir="auto">
          {dilemma ??
            "Every game begins with a Theme and a Dilemma. Agree on them together, or roll for who writes them."}
        </p>
        {resolution && <blockquote dir="auto">{resolution}</blockquote>}
        <Blocked actions={["announce-threat", "resolve-dilemma"]} />
        <div class="moves">
          {dilemma && <MoveButton action="set-dilemma" label="Reword" />}
          <Moves
            main={table.you.role === "app" ? unawaited : []}
            also={[
              "roll-off",
              "write-theme",
              "write-dilemma",
              "set-total",
              "start-scene",
              "announce-threat",
              "draw-player",
              "set-up-again",
              "open-vote",
            ]}
            more={[
              "redo-roll-off",
              "redo-draw",
              "abandon-dilemma",
              "correct-dilemma",
              "correct-total",
            ]}
          />
        </div>
      </div>
      <Total />
    </section>
  );
}
