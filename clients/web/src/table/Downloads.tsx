import { useState } from "preact/hooks";

import { ErrorMessage } from "../components/ErrorMessage";
import { download } from "../download";
import { LONG_TRANSFER } from "../service";
import { useSubmit } from "../useSubmit";
import { useTable } from "./context";

/** The transcript and the export. An export that cannot be imported is saved only on request. */
export function Downloads() {
  const { table, seat } = useTable();
  const { attempt, error } = useSubmit();
  const [partial, setPartial] = useState<string>();

  const save = (extension: string, text: string) => download(`${table.name}.${extension}`, text);
  const saveTranscript = () =>
    attempt(async () => save("md", await seat.transcript(LONG_TRANSFER)));
  const saveExport = () =>
    attempt(async () => {
      const exported = await seat.export(LONG_TRANSFER);
      const text = JSON.stringify(exported);
      setPartial(exported.is_partial ? text : undefined);
      if (!exported.is_partial) save("json", text);
    });

  return (
    <>
      <h3>Take it with you</h3>
      <p>The transcript is for reading. The export can be imported as a new table.</p>
      <div class="moves">
        <button onClick={saveTranscript}>Download the transcript</button>
        <button onClick={saveExport}>Download the export</button>
      </div>
      {partial && (
        <div class="terms" role="alert">
          <p>
            Your export lacks secret moves that you have not seen, so it cannot be imported whole.
            To keep or move the table, ask the GM to download theirs.
          </p>
          <button class="small" onClick={() => save("json", partial)}>
            Download it anyway
          </button>
        </div>
      )}
      <ErrorMessage error={error} />
    </>
  );
}
