import type { Game } from "@theurgy/client";

import { enterTable } from "../savedSeats";
import { hasStatus, service } from "../service";
import { useSubmit } from "../useSubmit";
import { EntryPage } from "./EntryPage";
import { Form } from "./Form";

const SPENT = "This link has been used or signed out. Make another under Seats, Your devices.";

/** Joins a seat's other devices. The link's token is traded for another, so the link works once. */
export function AddThisDevice(link: { game: Game; tableId: string; secret: string }) {
  const { attempt, busy, error } = useSubmit();
  const [tokenId, linkToken = ""] = link.secret.split("~");
  const credentials = { game: link.game, tableId: link.tableId, token: linkToken };

  const add = () =>
    attempt(async () => {
      const { token = "", events } = await service()
        .seat(credentials)
        .act("add-token", { replaces_id: tokenId }, { label: "Adding this device" });
      enterTable({ credentials: { ...credentials, token } }, events[0]?.seat_id ?? "");
    });

  return (
    <EntryPage game={link.game} title="Your seat is waiting">
      <Form
        verb="Play on this device too"
        state={{ busy, error: hasStatus(error, 401) ? SPENT : error }}
        onSubmit={add}
      >
        <p>Your other devices keep the seat as well. This link works once.</p>
      </Form>
    </EntryPage>
  );
}
