import type { ActionInput, FormValues } from "@theurgy/client";
import { useState } from "preact/hooks";

import { Form } from "../lobby/Form";
import { choice } from "../lobby/inputs";
import { useCreateKey } from "../lobby/useCreateKey";
import { Fields } from "../moves/Field";
import { enterTable } from "../savedSeats";
import { LONG_TRANSFER } from "../service";
import { useSubmit } from "../useSubmit";
import { useTable } from "./context";

const EVENTS_READ = 200;
const MOVES_OFFERED = 30;

/** The host's way to a copy of the table, as it is now or as it was after a recent move. */
export function ForkTable() {
  const { table, seat } = useTable();
  const [moves, setMoves] = useState<ActionInput>();
  const [values, onChange] = useState<FormValues>({});
  const state = useSubmit();
  const { keyField, withKey } = useCreateKey();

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
      const host = await withKey((operatorToken) =>
        seat.fork({ ...call, at: Number(values.at), operatorToken }),
      );
      enterTable(host, host.seated.seat_id, { origin: "Copied", tableName: table.name });
    });

  const isRepeatable = ["seeded", "scripted"].includes(table.dice.mode);
  return (
    <details onToggle={(event) => event.currentTarget.open && readMoves()}>
      <summary>Copy this table</summary>
      <p>
        Play on at a copy, from now or from an earlier move. This table stays as it is. The copy
        rolls {isRepeatable ? "the same dice again" : "fresh dice"}, and you hand each player's seat
        back by link from its list of seats.
        {!table.host_sees_all && " Whispers and notes that you cannot read are left out of it."}
      </p>
      <Form verb="Open the copy" state={state} onSubmit={moves ? fork : readMoves}>
        <Fields inputs={moves ? [moves] : []} values={values} onChange={onChange} />
        {keyField}
      </Form>
    </details>
  );
}
