import { Porch } from "../lobby/Porch";
import { forgetSeat, type SavedSeat } from "../seatbook";
import { Room } from "./Room";
import { useLive } from "./useLive";

const ENDINGS = {
  unseated: [
    "This seat is no longer yours",
    "It was given up, removed, or opened on another device. The host can send you a new link.",
  ],
  deleted: ["This table is gone", "Its host has deleted it, or this service no longer has it."],
} as const;

export function TablePage({ saved }: { saved: SavedSeat }) {
  const live = useLive(saved);
  if (live.status === "unseated" || live.status === "deleted") {
    const [title, why] = ENDINGS[live.status];
    return (
      <Porch game={saved.game} title={title}>
        <p>{why}</p>
        <a class="button main" href="#/" onClick={() => forgetSeat(saved)}>
          Forget this seat
        </a>
      </Porch>
    );
  }
  if (live.table) return <Room live={live} table={live.table} saved={saved} />;
  return (
    <Porch game={saved.game} title={saved.tableName ?? "Your table"}>
      <p role="status">
        {live.status === "connecting"
          ? "Finding your seat…"
          : "The table cannot be reached. Still trying…"}
      </p>
    </Porch>
  );
}
