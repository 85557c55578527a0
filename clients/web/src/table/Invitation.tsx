import type { Table } from "@theurgy/client";
import { useState } from "preact/hooks";

import { CopyLink } from "../components/CopyLink";
import { linkTo } from "../routes";
import { useTable } from "./context";

const ONLY_HERE = /^(localhost|127\.|\[::1\])/;

/** Until play starts, and after that while the host is alone or has parts to give out. */
function isGathering(table: Table): boolean {
  const isSettingUp = "gods" in table ? !table.session_number : table.phase === "setup";
  const hasParts = table.free_parts.length > 0;
  return isSettingUp || hasParts || table.seats.length === 1;
}

/** The join link, which only the host is given. On the board, it stays as she has folded it. */
export function Invitation({ isFoldable = false }: { isFoldable?: boolean }) {
  const { table, seat } = useTable();
  const [isOpen, setOpen] = useState(!isFoldable || isGathering(table));
  if (!table.join_code) return null;
  const link = linkTo("join", seat.credentials, table.join_code);
  return (
    <section class="invitation" aria-label="Invitation">
      <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>Invite your group</summary>
        <p>
          Anyone with this link can take a seat or watch.
          {ONLY_HERE.test(location.hostname) &&
            " This address works on this computer only: try it in a new tab."}
        </p>
        {isOpen && <CopyLink label="Join link" link={link} />}
        {table.seats.length === 1 && table.dice.mode !== "entered" && (
          <p>
            On your own? This command seats three bots: <code>theurgy-client bots "{link}"</code>
          </p>
        )}
      </details>
    </section>
  );
}
