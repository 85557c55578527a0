import type { Game, Schemas } from "@theurgy/client";

import { useMove } from "../connection/state";
import { Fields } from "../moves/Field";
import { valuesToSend } from "../moves/values";
import { savedSeats, enterTable } from "../savedSeats";
import { hasStatus, service } from "../service";
import { Form } from "./Form";
import { choice, line } from "./inputs";
import { EntryPage } from "./EntryPage";
import { PasteLink } from "./UseLink";
import { YourSeats } from "./YourSeats";

const WHO = [
  line("name", "Your name"),
  choice("role", "You are here to", { player: "Play", spectator: "Watch" }),
];
const CODE = line("join_code", "Join code", "The last part of the host's join link.");

export function Join({ game, tableId, code }: { game: Game; tableId: string; code: string }) {
  const move = useMove(`join ${tableId} ${code}`);
  const { values = {} } = move;
  const asksCode = !code || hasStatus(move.error, 403) || "join_code" in values;
  const inputs = asksCode ? [...WHO, CODE] : WHO;
  const body = {
    join_code: code,
    ...valuesToSend(inputs, values),
  } as Schemas["JoinRequest"];

  const join = () =>
    void move.send(async (options) => {
      const call = { ...options, label: `Joining as ${body.name}` };
      const seat = await service().join(game, tableId, body, call);
      enterTable(seat, seat.seated.seat_id);
    });

  return (
    <EntryPage game={game} title="There is a seat for you">
      <YourSeats
        title="You already sit here"
        seats={savedSeats().filter((each) => each.tableId === tableId)}
      />
      <Form verb="Take a seat" state={move} onSubmit={join}>
        <Fields inputs={inputs} values={values} onChange={(next) => move.edit(next)} />
      </Form>
      <p>
        Had a seat here before? <PasteLink />
      </p>
    </EntryPage>
  );
}
