import type { CallOptions, Game, Seat, Table, TableEvent } from "@theurgy/client";
import { createContext } from "preact";
import { useContext } from "preact/hooks";

import type { Move } from "../moves/offers";
import type { LoadOffers } from "../moves/useOffers";
import type { Values } from "../moves/values";
import type { TableWording } from "../wording/TableWording";

export interface MoveOptions extends CallOptions {
  /** Called as soon as the move is accepted, which can be seconds before the table shows it. */
  onAccepted?: () => void;
}

export interface TableContextValue<G extends Game = Game> {
  /** The brief view. */
  table: Table<G>;
  loadOffers: LoadOffers;
  /** The part of the log that is loaded, oldest first. */
  events: TableEvent<G>[];
  /** The versions whose actions were taken back. */
  undone: Set<number>;
  seat: Seat<G>;
  wording: TableWording;
  /** By move: the values that its button would now open a form on, for a form that is open. */
  presets: Map<string, Values | undefined>;
  /** Makes a move at once if there is nothing to ask, or else opens its form. */
  start: (move: Move) => void;
  perform: (action: string, body: object, options?: MoveOptions) => Promise<void>;
}

export const TableContext = createContext<unknown>(undefined);

export function useTable<G extends Game = Game>(): TableContextValue<G> {
  return useContext(TableContext) as TableContextValue<G>;
}
