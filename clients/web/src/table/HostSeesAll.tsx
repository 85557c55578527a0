import { nameIn } from "../format";
import { useTable } from "./context";

/** The notice at a table whose host is an app, or whose dice are for testing. */
export function HostSeesAll() {
  const { table } = useTable();
  if (!table.host_sees_all) return null;
  const host = nameIn(table.seats, table.host_seat_id, "The host");
  return (
    <p role="note">
      <small>
        <bdi>{host}</bdi> hosts this table, and can read every whisper and secret at it.
      </small>
    </p>
  );
}
