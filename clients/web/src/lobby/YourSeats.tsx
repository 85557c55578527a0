import { GAMES } from "../games";
import { linkTo } from "../routes";
import type { SavedSeat } from "../savedSeats";

export function YourSeats({ title, seats }: { title: string; seats: SavedSeat[] }) {
  if (!seats.length) return null;
  return (
    <section class="your-seats">
      <h2>{title}</h2>
      <ul>
        {seats.map((seat) => (
          <li key={seat.tableId + seat.seatId}>
            <a href={linkTo("table", seat, seat.seatId)}>
              <b>{seat.tableName ?? "A new table"}</b>{" "}
              <small>
                {GAMES[seat.game].title}
                {seat.seatName && `, as ${seat.seatName}`}
              </small>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
