import type { ActionInput, Game, NewTable as NewTableBody } from "@theurgy/client";
import { useState } from "preact/hooks";

import { GAMES } from "../games";
import { Fields } from "../moves/Field";
import { bodyOf, type Values } from "../moves/values";
import { Dialog } from "../components/Dialog";
import { enterTable } from "../savedSeats";
import { hasStatus, service } from "../service";
import { useSubmit } from "../useSubmit";
import { Form } from "./Form";
import { choice, line, OPERATOR_TOKEN, optionsOf } from "./inputs";

const NAMES = [line("name", "Table name"), line("host_name", "Your name")];
const ROLE = choice("role", "Who runs the game", {
  gm: "I am the GM",
  player: "No GM: we all play",
});
const MODE = choice("mode", "Dice", {
  fair: "Rolled for us",
  entered: "We roll real dice",
  seeded: "From a seed",
  scripted: "Scripted",
});
const MODE_NEEDS: Record<string, ActionInput[]> = {
  seeded: [line("seed", "Seed", "Any words. The same seed gives the same rolls.")],
  scripted: [
    {
      ...line("faces", "Faces", "In the order they will fall: 2 5 6."),
      kind: "integer",
      many: true,
    },
  ],
};

export function NewTable({ game, onClose }: { game: Game; onClose: () => void }) {
  const [values, onChange] = useState<Values>({});
  const state = useSubmit();
  const fields = { values, onChange };
  const canGoWithoutGm = game === "divine-right";
  const dice = [MODE, ...(MODE_NEEDS[values.mode as string] ?? [])];
  const options = optionsOf(game);
  const body = {
    ...bodyOf(NAMES, values),
    ...(canGoWithoutGm && { has_gm: values.role !== "player" }),
    dice: bodyOf(dice, values),
    options: bodyOf(options, values),
  } as NewTableBody;

  const create = () =>
    state.attempt(body, async (call) => {
      const host = await service(values.operator_token as string).create(game, body, call);
      enterTable(host, host.seated.seat_id);
    });

  return (
    <Dialog title={`A new table of ${GAMES[game].title}`} onClose={onClose}>
      <Form verb="Open the table" state={state} onSubmit={create}>
        <Fields inputs={[...NAMES, ...(canGoWithoutGm ? [ROLE] : []), ...dice]} {...fields} />
        <details>
          <summary>{game === "divine-right" ? "Variants" : "House rules"}</summary>
          <div class="options">
            <Fields inputs={options} {...fields} />
          </div>
        </details>
        {(hasStatus(state.error, 401, 403) || "operator_token" in values) && (
          <Fields inputs={[OPERATOR_TOKEN]} {...fields} />
        )}
      </Form>
    </Dialog>
  );
}
