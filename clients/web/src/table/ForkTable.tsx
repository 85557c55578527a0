import type { ActionInput } from "@theurgy/client";
import { useState } from "preact/hooks";

import { Form } from "../lobby/Form";
import { choice, OPERATOR_TOKEN } from "../lobby/inputs";
import { Fields } from "../moves/Field";
import type { Values } from "../moves/values";
import { enterTable } from "../savedSeats";
import { hasStatus, LONG_TRANSFER } from "../service";
import { useSubmit } from "../useSubmit";
import { useTable } from "./context";

const EVENTS_READ = 200;
const MOVES_OFFERED = 30;

/** The host's way to a copy of the table, as it is now or as it was after a recent move. */
export function ForkTable() {
  const { table, seat } = useTable();
  const [moves, setMoves] = useState<ActionInput>();
  const [values, onChange] = useState<Values>({});
  const state = useSubmit();

  const readMoves = () =>
    state.attempt(async () => {
      const { events } = await seat.lastEvents({ last: EVENTS_READ });
      const choices = events
        .filter(({ id }) => id.endsWith("-0"))
        .slice(-MOVES_OFFERED)
        .reverse()
        .map(({ version, summary }) => ({ value: String(version), label: summary }));
      setMoves({ ...choice("at", "The last move that the copy keeps", {}), choices });
      onChange({ at: choices[0]?.value ?? "" });
    });

  const fork = () =>
    state.attempt(async () => {
      const call = { ...LONG_TRANSFER, label: `Copying ${table.name}` };
      const operatorToken = values.operator_token as string | undefined;
      const host = await seat.fork({ ...call, at: Number(values.at), operatorToken });
      enterTable(host, host.seated.seat_id);
    });

  const asksOperator = hasStatus(state.error, 401, 403) || "operator_token" in values;
  const isRepeatable = ["seeded", "scripted"].includes(table.dice.mode);
  return (
    <details onToggle={(event) => event.currentTarget.open && readMoves()}>
      <summary>Copy this table</summary>
      <p>
        Play on at a copy, from now or from an earlier move. This table stays as it is. The copy
        rolls {isRepeatable ? "the same dice again" : "fresh dice"}, and you hand each player's seat
        back by link from its list of seats.
      </p>
      <Form verb="Open the copy" state={state} onSubmit={moves ? fork : readMoves}>
        <Fields
          inputs={[...(moves ? [moves] : []), ...(asksOperator ? [OPERATOR_TOKEN] : [])]}
          values={values}
          onChange={onChange}
        />
      </Form>
    </details>
  );
}
