import type { Table } from "@theurgy/client";

import { CopyLink } from "../components/CopyLink";
import { linkTo } from "../routes";
import { useTable } from "./context";

const ONLY_HERE = /^(localhost|127\.|\[::1\])/;

/** Until play starts, and after that while the host is still alone with parts to give out. */
export function isGathering(table: Table): boolean {
  const isSettingUp = "gods" in table ? !table.session_number : table.phase === "setup";
  const isIdle = table.phase === "between_sessions" || table.free_parts.length > 0;
  return isSettingUp || (table.seats.length === 1 && isIdle);
}

/** The join link, which only the host is given. */
export function Invitation() {
  const { table, seat } = useTable();
  if (!table.join_code) return null;
  return (
    <section class="invitation" aria-label="Invitation">
      <h2>Invite your group</h2>
      <p>
        Anyone with this link can take a seat or watch.
        {ONLY_HERE.test(location.hostname) &&
          " This address works on this computer only: try it in a new tab."}
      </p>
      <CopyLink label="Join link" link={linkTo("join", seat.credentials, table.join_code)} />
    </section>
  );
}
