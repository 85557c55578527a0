import type { FormValues, Game, LegalActionList, Seat, Table, TableEvent } from "@theurgy/client";
import { createContext } from "preact";
import { useContext } from "preact/hooks";

import type { Subject } from "../moves/brief";
import type { Target } from "../moves/offers";
import type { TableSession } from "./TableSession";

export type LoadOffers = (action: string, subject?: Subject) => Promise<LegalActionList>;

export interface TableContextValue<G extends Game = Game> {
  /** The brief view. */
  table: Table<G>;
  loadOffers: LoadOffers;
  /** The part of the log that is loaded, oldest first. */
  events: TableEvent<G>[];
  /** The versions whose actions were taken back. */
  undone: Set<number>;
  seat: Seat<G>;
  session: TableSession;
  /** Makes a move at once if there is nothing to ask, or else opens its form. */
  start: (target: Target, filledIn?: FormValues) => void;
}

export const TableContext = createContext<unknown>(undefined);

export function useTable<G extends Game = Game>(): TableContextValue<G> {
  return useContext(TableContext) as TableContextValue<G>;
}
