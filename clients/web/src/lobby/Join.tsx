import type { Game, Schemas } from "@theurgy/client";
import { useState } from "preact/hooks";

import { Fields } from "../moves/Field";
import { bodyOf, type Values } from "../moves/values";
import { savedSeats, enterTable } from "../savedSeats";
import { hasStatus, service } from "../service";
import { useSubmit } from "../useSubmit";
import { Form } from "./Form";
import { choice, line } from "./inputs";
import { EntryPage } from "./EntryPage";
import { YourSeats } from "./YourSeats";

const WHO = [
  line("name", "Your name"),
  choice("role", "You are here to", { player: "Play", spectator: "Watch" }),
];
const CODE = line("join_code", "Join code", "The last part of the host's join link.");

export function Join({ game, tableId, code }: { game: Game; tableId: string; code: string }) {
  const [values, onChange] = useState<Values>({});
  const state = useSubmit();
  const asksCode = !code || hasStatus(state.error, 403) || "join_code" in values;
  const body = { join_code: code, ...bodyOf([...WHO, CODE], values) } as Schemas["JoinRequest"];

  const join = () =>
    state.attempt(async () => {
      const call = { intent: "join", label: `Joining as ${body.name}` };
      const seat = await service().join(game, tableId, body, call);
      enterTable(seat, seat.seated.seat_id);
    });

  return (
    <EntryPage game={game} title="There is a seat for you">
      <YourSeats
        title="You already sit here"
        seats={savedSeats().filter((each) => each.tableId === tableId)}
      />
      <Form verb="Take a seat" state={state} onSubmit={join}>
        <Fields inputs={asksCode ? [...WHO, CODE] : WHO} values={values} onChange={onChange} />
      </Form>
    </EntryPage>
  );
}
