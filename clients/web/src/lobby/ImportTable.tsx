import type { Game, TableExport } from "@theurgy/client";
import { useState } from "preact/hooks";

import { isGame } from "../games";
import { Dialog } from "../components/Dialog";
import { enterTable } from "../savedSeats";
import { LONG_TRANSFER, service } from "../service";
import { useSubmit } from "../useSubmit";
import { Form } from "./Form";
import { useCreateKey } from "./useCreateKey";

export function ImportTable({ onClose }: { onClose: () => void }) {
  const [file, setFile] = useState<File>();
  const { keyField, withKey } = useCreateKey();
  const state = useSubmit();

  const send = () =>
    state.attempt(async () => {
      const call = { ...LONG_TRANSFER, label: `Importing ${file?.name ?? ""}` };
      const exported = parseExport(file ? await textOf(file) : "");
      const host = await withKey((key) =>
        service(key).import(exported.game, exported, call, { asExporter: true }),
      );
      enterTable(host, host.seated.seat_id, { origin: "Imported" });
    });

  return (
    <Dialog title="Import a table" onClose={onClose}>
      <Form verb="Import" state={state} onSubmit={send}>
        <p>
          You take the seat of whoever downloaded the file, and become the host. Hand each other
          seat back by link from the list of seats.
        </p>
        <label class="field">
          <b>Export file</b>
          <input
            type="file"
            required
            accept=".json"
            onChange={(e) => setFile(e.currentTarget.files?.[0])}
          />
        </label>
        {keyField}
      </Form>
    </Dialog>
  );
}

/** Unlike `file.text()`, this heeds a byte-order mark, as on the UTF-16 that PowerShell saves. */
function textOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error("This file cannot be read. Choose it again."));
    reader.readAsText(file);
  });
}

function parseExport(text: string): TableExport & { game: Game } {
  const notOne =
    "This file is not an export. Get one from a table's menu, with “Download the export”.";
  let exported: TableExport | null;
  try {
    exported = JSON.parse(text) as TableExport | null;
  } catch (cause) {
    throw new Error(notOne, { cause });
  }
  if (!exported || !isGame(exported.game)) throw new Error(notOne);
  return { ...exported, game: exported.game };
}
