import type { Game, Schemas } from "@theurgy/client";
import { useState } from "preact/hooks";

import { Fields } from "../moves/Field";
import { bodyOf, type Values } from "../moves/values";
import { savedSeats, sitDown } from "../seatbook";
import { hasStatus, service } from "../service";
import { useAttempt } from "../useAttempt";
import { Form } from "./Form";
import { choice, line } from "./inputs";
import { Porch } from "./Porch";
import { YourSeats } from "./YourSeats";

const WHO = [
  line("name", "Your name"),
  choice("role", "You are here to", { player: "Play", spectator: "Watch" }),
];
const CODE = line("join_code", "Join code", "The last part of the host's join link.");

export function Join({ game, tableId, code }: { game: Game; tableId: string; code: string }) {
  const [values, onChange] = useState<Values>({});
  const state = useAttempt();
  const asksCode = !code || hasStatus(state.error, 403) || "join_code" in values;
  const body = { join_code: code, ...bodyOf([...WHO, CODE], values) } as Schemas["JoinRequest"];

  const join = () =>
    state.attempt(body, async (call) => {
      const seat = await service().join(game, tableId, body, call);
      sitDown(seat, seat.seated.seat_id);
    });

  return (
    <Porch game={game} title="There is a seat for you">
      <YourSeats
        title="You already sit here"
        seats={savedSeats().filter((each) => each.tableId === tableId)}
      />
      <Form verb="Take a seat" state={state} onSubmit={join}>
        <Fields inputs={asksCode ? [...WHO, CODE] : WHO} values={values} onChange={onChange} />
      </Form>
    </Porch>
  );
}
