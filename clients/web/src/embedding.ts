/** What `table.js` exports, so that the Owlbear extension's own bundle need not repeat it. */

import "./styles/index.css";
import "./wording/bidi";

export type { FormValues, Game, LiveTable, Starter } from "@theurgy/client";
export { render } from "preact";
export { useEffect, useReducer, useState } from "preact/hooks";
export { Fragment, jsx, jsxs } from "preact/jsx-runtime";

export { ErrorMessage } from "./components/ErrorMessage";
export { Connection } from "./connection/Connection";
export { GAMES, isGame } from "./games";
export { Form } from "./lobby/Form";
export { line } from "./lobby/inputs";
export { Join } from "./lobby/Join";
export { NewTable } from "./lobby/NewTable";
export { Starters } from "./lobby/Starters";
export { SEAT_LINKS, UseLink } from "./lobby/UseLink";
export { Fields } from "./moves/Field";
export { guardPresses } from "./pressGuard";
export { pastedRoute, type Route } from "./routes";
export { type SavedSeat, savedSeats } from "./savedSeats";
export { service, SERVICE_URL } from "./service";
export { TablePage } from "./table/TablePage";
export { useSubmit } from "./useSubmit";
