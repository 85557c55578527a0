/** A card with buttons in this browser's chat, for as long as the table waits for this seat. */

import {
  type FormValues,
  inputsToAsk,
  type LegalAction,
  type Seat,
  type Table,
  termsOf,
} from "@theurgy/client";

import { element, paragraph } from "../element";
import { notifyError } from "../notifications";
import { impliedValue, offersOf } from "../offers";
import { openTable } from "../windows";
import { postLocally, removeLocally, setPrivateContent } from "./private";

/** With more, each action gets one button, which opens its form. */
const MOST_BUTTONS = 8;

interface Button {
  label: string;
  terms?: string[];
  press: () => Promise<unknown>;
}

/** The card on the screen: its message, the moves that it is for, and what it was drawn from. */
let card: { id: string; moves: string; state: string } | undefined;

export async function syncCard(seat: Seat, view: Table): Promise<void> {
  const waits = view.waiting_on.filter(({ seat_id }) => seat_id === view.you.id);
  const awaited = view.legal_actions.filter((entry) => entry.awaited);
  const moves = JSON.stringify([
    view.table_id,
    waits.map(({ action, subject_id }) => [action, subject_id]),
    awaited.map(({ pins }) => pins),
  ]);
  if (card?.moves !== moves) await removeCards();
  // Prices and choices change with the table, so a card that stays is drawn again.
  const state = [view.version, seat.credentials.token].join();
  if (!waits.length || state === card?.state) return;

  const lines = waits.map(({ reason, deadline }) => {
    const until = deadline ? `, until ${new Date(deadline).toLocaleString()}` : "";
    return `Your move ${reason}${until}.`;
  });
  // Without its entries, the card still opens the table.
  const lists = await Promise.all(
    awaited.map(({ action }) => offersOf(seat, view, action).catch(() => [])),
  );
  const buttons = [
    ...buttonsFor(
      seat,
      lists.flat().filter((offer) => offer.awaited),
    ),
    { label: "Open the table", press: () => openTable() },
  ];
  const content = () => [...lines.map(paragraph), ...buttons.flatMap(drawButton)];
  if (card) setPrivateContent(card.id, content);
  card = { id: card?.id ?? (await postLocally(content)), moves, state };
}

export async function removeCards(): Promise<void> {
  const id = card?.id;
  card = undefined;
  if (id) await removeLocally(id);
}

const allTerms = ({ terms = [] }: LegalAction) => terms.map(({ text }) => text);

function buttonsFor(seat: Seat, offers: LegalAction[]): Button[] {
  const form = (offer: LegalAction) => ({
    label: `${offer.label}…`,
    terms: allTerms(offer),
    press: () => openTable(offer),
  });
  const buttons = offers.flatMap((offer) => oneClickButtons(seat, offer) ?? form(offer));
  if (buttons.length <= MOST_BUTTONS) return buttons;
  return offers.filter((offer, nth) => offer.action !== offers[nth - 1]?.action).map(form);
}

/** For a move with no terms to accept, and at most one choice to make. It sends the pins as seen. */
function oneClickButtons(seat: Seat, offer: LegalAction): Button[] | undefined {
  const { action, label, inputs } = offer;
  const [asked, ...more] = inputsToAsk(inputs);
  if (termsOf(offer).length || more.length) return undefined;
  const fixed = inputs.flatMap((input) => {
    const value = input.pinned ? input.initial : impliedValue(input);
    return value ? [[input.name, value] as const] : [];
  });
  const send = (chosen?: FormValues) => () =>
    seat.submit(action, { ...Object.fromEntries(fixed), ...chosen }, { label });
  if (!asked) return [{ label, terms: allTerms(offer), press: send() }];
  if (asked.many || !asked.required) return undefined;
  return asked.choices?.map((choice, nth, all) => ({
    label: `${offer.verb ?? label}: ${choice.label}`,
    terms: nth === all.length - 1 ? allTerms(offer) : [],
    press: send({ [asked.name]: choice.value }),
  }));
}

function drawButton({ label, terms = [], press }: Button): Node[] {
  const button = element("button", { type: "button" }, label);
  button.addEventListener("click", ({ detail: clicks }) => {
    if (clicks > 1) return;
    button.disabled = true;
    void press()
      .catch(notifyError)
      .finally(() => (button.disabled = false));
  });
  return [button, ...terms.map(paragraph)];
}
