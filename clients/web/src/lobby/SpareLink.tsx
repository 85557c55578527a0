import { useState } from "preact/hooks";

import { CopyLink } from "../components/CopyLink";
import { ErrorMessage } from "../components/ErrorMessage";
import { download } from "../download";
import { linkTo } from "../routes";
import type { SavedSeat } from "../savedSeats";
import { service } from "../service";
import { useSubmit } from "../useSubmit";

/** A token of its own, kept outside the browser, that outlasts any device being signed out. */
export function SpareLink({ seat, onDone }: { seat: SavedSeat; onDone?: () => void }) {
  const [link, setLink] = useState<string>();
  const { attempt, busy, error } = useSubmit();
  const make = () =>
    attempt(async () => {
      const { token = "", events } = await service()
        .seat(seat)
        .act("add-token", { name: "Spare link" }, { label: "Making a spare link" });
      const made = linkTo("spare", seat, `${events[0]?.token_id ?? ""}~${token}`);
      setLink(made);
      download(`${seat.tableName ?? "Theurgy"} - spare link.txt`, `${made}\n`);
    });
  return (
    <section class="spare-link">
      <p>
        A browser can forget your seat: Safari does after a week away. A spare link lets you back in
        from any device. Whoever has it can play as you, so keep it to yourself.
      </p>
      {link && <p>Look for it in your downloads, or copy it into your notes or passwords.</p>}
      {link && <CopyLink label="Spare link" link={link} />}
      <ErrorMessage error={error} />
      <div class="moves">
        {!link && (
          <button class={onDone && "main"} aria-disabled={busy} onClick={make}>
            Save a spare link
          </button>
        )}
        {onDone && (
          <button class={link ? "main" : "small"} onClick={onDone}>
            {link ? "Go to the table" : "Not now"}
          </button>
        )}
      </div>
    </section>
  );
}
