/** The links that give this browser a seat that exists. */

import type { FormValues } from "@theurgy/client";
import { useState } from "preact/hooks";

import { Dialog } from "../components/Dialog";
import { Fields } from "../moves/Field";
import { linkTo, pastedRoute, type Route } from "../routes";
import { enterTable, savedSeats } from "../savedSeats";
import { hasStatus, service } from "../service";
import { useSubmit } from "../useSubmit";
import { EntryPage } from "./EntryPage";
import { Form } from "./Form";
import { line } from "./inputs";

/** By page: the button, and what it does. */
export const SEAT_LINKS: Record<string, [string, string] | undefined> = {
  claim: [
    "Take the seat back",
    "This link moves a seat to this device, with all that it holds. It works once.",
  ],
  device: [
    "Play on this device too",
    "Your other devices keep the seat as well. This link works once.",
  ],
  spare: ["Go back to my seat", "This is your spare link. Keep it: it works again."],
};
const SPENT =
  "This link has been used or signed out. Make another under Seats, Your devices, or ask the host.";

async function follow({ page, game, tableId, last }: Route): Promise<void> {
  const [tokenId, token = ""] = page === "claim" ? [undefined, last] : last.split("~");
  // Tabs share one saved token. Replacing it would let this browser sign itself out.
  for (const held of savedSeats().filter((each) => tokenId && each.tableId === tableId)) {
    const tokens = await service()
      .seat(held)
      .listTokens()
      .catch((error: unknown) => {
        if (!hasStatus(error, 401)) throw error;
      });
    if (!tokens?.some(({ id }) => id === tokenId)) continue;
    enterTable({ credentials: held }, held.seatId);
    return;
  }
  const seat = service().seat({ game, tableId, token });
  if (page === "spare") {
    enterTable(seat, (await seat.briefView()).you.id);
    return;
  }
  // The link's token is traded for another, so that the link works once.
  const answer = await (tokenId
    ? seat.act("add-token", { replaces_id: tokenId }, { label: "Adding this device" })
    : seat.act("new-token", {}, { label: "Taking the seat back" }));
  const credentials = { game, tableId, token: answer.token ?? "" };
  enterTable({ credentials }, answer.events[0]?.seat_id ?? "");
}

function useLink() {
  const { attempt, busy, error } = useSubmit();
  return { attempt, busy, error: hasStatus(error, 401) ? SPENT : error };
}

export function UseLink(route: Route) {
  const state = useLink();
  const [verb = "", effect] = SEAT_LINKS[route.page] ?? [];
  return (
    <EntryPage game={route.game} title="Your seat is waiting">
      <Form verb={verb} state={state} onSubmit={() => state.attempt(() => follow(route))}>
        <p>{effect}</p>
      </Form>
    </EntryPage>
  );
}

/** For a page with no address bar: on a home screen, or in another site's frame. */
export function PasteLink() {
  const [values, setValues] = useState<FormValues>();
  const state = useLink();
  const open = () =>
    state.attempt(async () => {
      const route = pastedRoute(values?.link ?? "");
      if (route.page in SEAT_LINKS) await follow(route);
      else location.assign(linkTo("join", route, route.page === "join" ? route.last : ""));
    });
  return (
    <>
      <button class="small" onClick={() => setValues({})}>
        Paste a link
      </button>
      {values && (
        <Dialog title="Paste a link" onClose={() => setValues(undefined)}>
          <Form verb="Open the link" state={state} onSubmit={open}>
            <Fields inputs={[line("link", "Link")]} values={values} onChange={setValues} />
          </Form>
        </Dialog>
      )}
    </>
  );
}
