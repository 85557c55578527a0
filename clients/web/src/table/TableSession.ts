import type {
  ActionAnswer,
  CallOptions,
  LiveTable,
  Seat,
  Table,
  TableEvent,
} from "@theurgy/client";

import { findSeat, type SavedSeat, saveSeat } from "../savedSeats";
import { hasStatus, service } from "../service";

const PAGE_EVENTS = 150;
const RETRY_MS = 2000;
const POLL_MS = 5000;
/** How long a move that was accepted waits for its patch before its form closes. */
const PATCH_WAIT_MS = 3000;

/** One seat's live table and log, for as long as the page is open, through changes of token. */
export class TableSession {
  seat: Seat;
  table?: Table;
  events: TableEvent[] = [];
  hasEarlier = false;
  /** Events after this version happened while the page was open. */
  openedAtVersion = 0;
  status: "connecting" | "live" | "reconnecting" | "polling" | "unseated" | "deleted" =
    "connecting";

  private controller = new AbortController();
  private live?: LiveTable;

  constructor(
    private saved: SavedSeat,
    private readonly onChange: () => void,
  ) {
    this.seat = service().seat(saved);
  }

  /** Also reconnects at once, for when the network is known to be back. */
  open(): void {
    const signal = this.restart();
    this.follow(signal).catch((error: unknown) => {
      if (!signal.aborted) this.recover(error);
    });
  }

  close(): void {
    this.controller.abort();
  }

  /** For a hidden tab with no stream: it holds no connection, and downloads only new events. */
  poll(): void {
    const signal = this.restart();
    const next = async () => {
      const after = this.events.at(-1)?.id;
      if (!after) return;
      // Errors are reported once the tab is visible again.
      const page = await this.seat.events({ after }, { signal }).catch(() => undefined);
      if (signal.aborted) return;
      for (const event of page?.events ?? []) this.addEvent(event);
      schedule();
    };
    let timer: ReturnType<typeof setTimeout>;
    const schedule = () => (timer = setTimeout(() => void next(), POLL_MS));
    signal.addEventListener("abort", () => clearTimeout(timer));
    schedule();
    if (this.status === "live" || this.status === "reconnecting") this.setStatus("polling");
  }

  async perform(action: string, body: object, options?: CallOptions): Promise<ActionAnswer> {
    // These may revoke this token. Close the stream, so its 401 cannot precede the response.
    const mayRevoke = action === "new-token" || action === "leave";
    if (mayRevoke) this.close();
    try {
      const answer = await this.seat.perform(action, body, options);
      if (answer.token && answer.events[0]?.seat?.id === this.saved.seatId)
        this.replaceToken(answer.token);
      // The move is made even if its patch is late, and the page says when it is reconnecting.
      const signal = AbortSignal.timeout(PATCH_WAIT_MS);
      await this.live
        ?.until(({ version }) => version >= answer.version, { signal })
        .catch(() => undefined);
      return answer;
    } finally {
      if (mayRevoke) this.open();
    }
  }

  async loadEarlier(options?: CallOptions): Promise<void> {
    const query = { last: PAGE_EVENTS, before: this.events[0]?.id };
    const page = await this.seat.lastEvents(query, options);
    this.events = [...page.events, ...this.events];
    this.hasEarlier = page.has_earlier ?? false;
    this.onChange();
  }

  private restart(): AbortSignal {
    this.close();
    this.controller = new AbortController();
    return this.controller.signal;
  }

  private async follow(signal: AbortSignal): Promise<void> {
    if (!this.events.length) {
      await this.loadEarlier({ signal });
      this.openedAtVersion = this.events.at(-1)?.version ?? 0;
    }
    const live = (this.live = this.seat.live({ after: this.events.at(-1)?.id, signal }));
    live.on("event", (event) => this.addEvent(event));
    live.on("change", (table) => this.setTable(table));
    live.on("status", (status) => {
      if (status !== "closed") this.setStatus(status);
      else if (live.error) this.recover(live.error);
    });
  }

  private recover(error: unknown): void {
    const stored = findSeat(this.saved.tableId, this.saved.seatId);
    if (hasStatus(error, 401) && stored && stored.token !== this.saved.token) {
      // Another tab of this browser has replaced the token.
      this.replaceToken(stored.token);
      if (document.hidden) this.poll();
      else this.open();
    } else if (hasStatus(error, 401, 404)) {
      this.close();
      this.setStatus(hasStatus(error, 401) ? "unseated" : "deleted");
    } else {
      const { signal } = this.controller;
      setTimeout(() => {
        if (!signal.aborted) this.open();
      }, RETRY_MS);
      this.setStatus("reconnecting");
    }
  }

  private replaceToken(token: string): void {
    this.saved = { ...this.saved, token };
    this.seat = service().seat(this.saved);
    saveSeat(this.saved);
  }

  private addEvent(event: TableEvent): void {
    this.events.push(event);
    this.onChange();
  }

  private setTable(table: Table): void {
    if (table.you.name !== this.table?.you.name || table.name !== this.table.name) {
      this.saved = { ...this.saved, seatName: table.you.name, tableName: table.name };
      saveSeat(this.saved);
    }
    this.table = table;
    this.onChange();
  }

  private setStatus(status: TableSession["status"]): void {
    this.status = status;
    // A reconnect starts with a whole view, which a hidden tab has no use for.
    if (status === "reconnecting" && document.hidden) this.poll();
    this.onChange();
  }
}
