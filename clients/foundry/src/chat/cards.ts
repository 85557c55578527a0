/** A whispered card with buttons, for as long as the table waits for this seat. */

import {
  inputsToAsk,
  type LegalAction,
  onlyChoice,
  type Seat,
  type Table,
  termsOf,
} from "@theurgy/client";

import { element, paragraph } from "../element";
import { notifyError } from "../notifications";
import { offersOf } from "../offers";
import { openTable } from "../windows";
import { messageFlags } from "./flags";
import { setPrivateContent } from "./private";
import { createOnce, messageId } from "./text";

/** With more, each action gets one button, which opens its form. */
const MOST_BUTTONS = 8;

interface Button {
  label: string;
  terms?: string[];
  press: () => Promise<unknown>;
}

/** What the card on the screen was drawn from. */
let drawnFor: string | undefined;

export async function syncCard(seat: Seat, view: Table): Promise<void> {
  const waits = view.waiting_on.filter(({ seat_id }) => seat_id === view.you.id);
  const awaited = view.legal_actions.filter((entry) => entry.awaited);
  const moves = [
    waits.map(({ action, subject_id }) => [action, subject_id]),
    awaited.map(({ pins }) => pins),
  ];
  const _id = waits.length
    ? messageId(view.table_id, game.user.id, JSON.stringify(moves))
    : undefined;
  await removeCards(_id);
  // Prices and choices change with the table, so a card that stays is drawn again.
  const state = _id && [_id, view.version, seat.credentials.token].join();
  if (state === drawnFor) return;
  drawnFor = state;
  if (!_id) return;

  const lines = waits.map(({ reason, deadline }) => {
    const until = deadline ? `, until ${new Date(deadline).toLocaleString()}` : "";
    return `Your move ${reason}${until}.`;
  });
  // Without its entries, the card still opens the table.
  const lists = await Promise.all(
    awaited.map(({ action }) => offersOf(seat, view, action, "").catch(() => [])),
  );
  const buttons = [
    ...buttonsFor(
      seat,
      lists.flat().filter((offer) => offer.awaited),
    ),
    { label: "Open the table", press: () => openTable() },
  ];
  setPrivateContent(_id, () => [...lines.map(paragraph), ...buttons.flatMap(drawButton)]);
  // The move may be a secret one, so the stored message does not name it.
  await createOnce({
    _id,
    content: "<p>Your move.</p>",
    speaker: { alias: "Theurgy" },
    whisper: [game.user.id],
    flags: { theurgy: { isCard: true } },
  });
}

export async function removeCards(keptId?: string): Promise<void> {
  const old = game.messages.filter(
    (each) => each.isAuthor && !!messageFlags(each).isCard && each.id !== keptId,
  );
  if (old.length) drawnFor = undefined;
  // This user's other tab may be first.
  for (const card of old) await card.delete().catch(() => undefined);
}

function buttonsFor(seat: Seat, offers: LegalAction[]): Button[] {
  const form = (offer: LegalAction) => ({
    label: `${offer.label}…`,
    terms: termsOf(offer),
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
    const value = input.pinned ? input.initial : onlyChoice(input)?.value;
    return value ? [[input.name, input.kind === "integer" ? Number(value) : value] as const] : [];
  });
  const send = (chosen?: object) => () =>
    seat.perform(action, { ...Object.fromEntries(fixed), ...chosen }, { label });
  if (!asked) return [{ label, press: send() }];
  if (asked.many || !asked.required) return undefined;
  return asked.choices?.map((choice) => ({
    label: `${label}: ${choice.label}`,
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
