/** The count of this player's awaited moves, on the extension's button, with its panel open or not. */

import OBR from "@owlbear-rodeo/sdk";
import { type LiveTable, service } from "@theurgy/web/src/embedding";

import { type Binding, readBinding, seatAt } from "./binding";

export async function keepBadge(): Promise<void> {
  let binding: Binding | undefined;
  let followed: { token: string; live: LiveTable } | undefined;
  let shown = 0;

  const show = (count: number) => {
    if (count !== shown) void OBR.action.setBadgeText(count ? String(count) : undefined);
    shown = count;
  };

  const follow = () => {
    const seat = seatAt(binding?.tableId);
    if (seat?.token === followed?.token) return;
    followed?.live.close();
    followed = seat && { token: seat.token, live: service().seat(seat).live() };
    show(0);
    const live = followed?.live;
    live?.on("change", ({ waiting_on, you }) => {
      show(waiting_on.filter(({ seat_id }) => seat_id === you.id).length);
    });
    live?.on("status", () => {
      if (!live.error) return;
      show(0);
      // After a restore the seat is still good, though the stream's cursor is not.
      if ("code" in live.error && live.error.code === "unknown_cursor") {
        followed = undefined;
        follow();
      }
    });
  };

  // The panel saves a seat in the storage that both pages share.
  addEventListener("storage", follow);
  OBR.room.onMetadataChange((metadata) => {
    binding = readBinding(metadata);
    follow();
  });
  binding = readBinding(await OBR.room.getMetadata());
  follow();
}
