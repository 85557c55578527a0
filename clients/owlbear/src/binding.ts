/** Which table a room plays at. All in the room can read and write this, so it holds no token. */

import OBR, { type Metadata } from "@owlbear-rodeo/sdk";
import { type Game, isGame, type SavedSeat, savedSeats, service } from "@theurgy/web/src/embedding";

const KEY = "theurgy/table";

export interface Binding {
  game: Game;
  tableId: string;
  /** Empty if each player must ask the host for it. */
  joinCode: string;
}

export function readBinding(metadata: Metadata): Binding | undefined {
  const { game, tableId, joinCode } = (metadata[KEY] ?? {}) as Record<string, unknown>;
  if (!isGame(game) || typeof tableId !== "string") return undefined;
  return { game, tableId, joinCode: typeof joinCode === "string" ? joinCode : "" };
}

export function seatAt(tableId: string | undefined): SavedSeat | undefined {
  return savedSeats().find((each) => each.tableId === tableId);
}

export function bind(binding: Binding | null): Promise<void> {
  return OBR.room.setMetadata({ [KEY]: binding });
}

/** Only the host's view has the join code. */
export async function bindTableOf(seat: SavedSeat): Promise<void> {
  const { join_code = "" } = await service().seat(seat).briefView();
  await bind({ game: seat.game, tableId: seat.tableId, joinCode: join_code });
}
