/** The one form that a seat may have open, and the press of a button that opens it or needs none. */

import {
  type ActionInput,
  type FormValues,
  type LegalAction,
  type Move,
  type Table,
  termsOf,
} from "@theurgy/client";
import { useState } from "preact/hooks";

import { refocus } from "../components/Dialog";
import { report } from "../connection/state";
import { useSessionState } from "../storage";
import type { LoadOffers } from "../table/context";
import { actsAsGm } from "../table/seating";
import type { TableSession } from "../table/TableSession";
import { briefEntry, type Subject, subjectsOf } from "./brief";
import { askedInputs, nameOf, type Target, targetOf } from "./offers";
import { openAsSeen } from "./pinning";
import type { Dice } from "./RealDice";
import { valuesToSend } from "./values";

/** What a form's `Move` keeps beside its values. */
export interface FormContext {
  /** The one offer that is shown, and the last version of the table at which it held. */
  offer?: LegalAction;
  subjects?: FormValues;
  version?: number;
  /** Where the form must first ask what it is about: that question, and its answer. */
  question?: ActionInput;
  subject?: Subject;
  dice?: Dice;
  /** The board shows its values too, so closing its dialog keeps them. */
  isOnBoard?: boolean;
}

export interface OpenForm {
  target: Target;
  name: string;
  /** It may show what only the GM can read. */
  isGms: boolean;
}

export function useOpenForm(session: TableSession, table: Table, loadOffers: LoadOffers) {
  const { moves } = session;
  const [open, setOpen] = useSessionState<OpenForm>(`form ${table.table_id} ${table.you.id}`);
  const [starting] = useState(new Set<string>());

  async function makeOrAsk(target: Target, filledIn?: FormValues) {
    const inDoubt = moves.notices.filter(({ state }) => state === "unknown");
    const entry = briefEntry(table, target);
    // The form says why, if the entries cannot be fetched or there are none.
    const asked = entry && loadOffers(target.action, subjectsOf(entry, target)[0]);
    const list = await asked?.catch(() => undefined);
    const { offers, subjects } = openAsSeen(list?.legal_actions ?? [], target);
    const name = sharedName(target, offers);
    const next: Move<FormContext> = moves.get(name);
    // The player was trying again, and the first try has since been found.
    if (inDoubt.includes(next) && next.state !== "unknown") return;
    const [offer, ...others] = offers;
    const { isOnBoard } = next.context ?? {};
    if (!next.busy) next.edit(filledIn, { isOnBoard });
    const isWhole = offer && (filledIn ?? !askedInputs(offer, subjects).length);
    if (isWhole && !next.busy && !others.length && !termsOf(offer).length) {
      next.edit(next.values, { isOnBoard, offer, subjects, version: table.version });
      const values = { ...valuesToSend(offer.inputs, filledIn ?? {}), ...subjects };
      await session.send(next, offer.action, values);
      setTimeout(refocus, 50);
    }
    if (next.values ?? next.busy) ask(target, name);
  }

  function start(target: Target, filledIn?: FormValues) {
    const name = nameOf(target);
    if (starting.has(name)) return;
    starting.add(name);
    const endReport = report("sending");
    void makeOrAsk(target, filledIn).finally(() => {
      starting.delete(name);
      endReport();
    });
  }

  function ask(target: Target, name = nameOf(target)) {
    moves.get(name).edit();
    setOpen({ target, name, isGms: actsAsGm(table) });
  }

  return { form: open && { ...open, onOver: () => setOpen(undefined) }, start, ask };
}

/** A move from the menu that can be about only one thing is the move on that thing's card. */
function sharedName(target: Target, offers: LegalAction[]): string {
  const [name, ...others] = new Set(offers.map((offer) => nameOf(targetOf(offer))));
  const isBare = !Object.keys(target.subjects).length && !target.isOnTable;
  return isBare && name && !others.length ? name : nameOf(target);
}
