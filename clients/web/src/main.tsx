export * from "./embedding";

import { render } from "preact";

import { Connection } from "./connection/Connection";
import { EmbeddedSeat } from "./EmbeddedSeat";
import { isEmbedded } from "./isEmbedded";
import { Join } from "./lobby/Join";
import { Lobby } from "./lobby/Lobby";
import { SEAT_LINKS, UseLink } from "./lobby/UseLink";
import { guardPresses } from "./pressGuard";
import { useRoute } from "./routes";
import { findSeat } from "./savedSeats";
import { TablePage } from "./table/TablePage";

function App() {
  const route = useRoute();
  if (!route) return <Lobby />;
  const { page, game, tableId, last } = route;
  const key = [page, tableId, last].join();
  if (page in SEAT_LINKS) return <UseLink key={key} {...route} />;
  const saved = page === "table" && findSeat(tableId, last);
  if (saved) return <TablePage key={key} saved={saved} />;
  return <Join key={key} game={game} tableId={tableId} code={page === "join" ? last : ""} />;
}

// A page with no `#app` has loaded this bundle for its exports.
const app = document.getElementById("app");
if (app) {
  guardPresses();
  render(
    <>
      {isEmbedded ? <EmbeddedSeat /> : <App />}
      <Connection />
    </>,
    app,
  );
}
