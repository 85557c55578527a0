import type { ActionAnswer, CallOptions, Seat, Table, TableEvent } from "@theurgy/client";

import { findSeat, type SavedSeat, saveSeat } from "../savedSeats";
import { hasStatus, service } from "../service";

/** A long campaign's log is loaded this many actions at a time. */
const PAGE_VERSIONS = 150;
const RETRY_MS = 2000;
const BACKGROUND_POLL_MS = 5000;

/** One seat's view and log, kept up to date for as long as the page is open. */
export class LiveTable {
  seat: Seat;
  table?: Table;
  events: TableEvent[] = [];
  /** The log is loaded from after this version. */
  since = 0;
  /** Events after this version happened while the page was open. */
  openedAtVersion = 0;
  status: "connecting" | "live" | "reconnecting" | "unseated" | "deleted" = "connecting";

  private controller = new AbortController();
  private refreshing = false;

  constructor(
    private saved: SavedSeat,
    private readonly onChange: () => void,
  ) {
    this.seat = service().seat(saved);
  }

  /** Also reconnects at once, for when the network is known to be back. */
  open(): void {
    this.close();
    this.controller = new AbortController();
    void this.follow(this.controller.signal);
  }

  close(): void {
    this.controller.abort();
  }

  /** For a hidden tab. A browser allows six connections to a host, and each stream holds one. */
  pollInBackground(): void {
    this.close();
    const { signal } = (this.controller = new AbortController());
    const poll = () => {
      // Errors are reported once the tab is visible again.
      this.seat.view({ signal }).then(
        (table) => this.setTable(table),
        () => undefined,
      );
    };
    const timer = setInterval(poll, BACKGROUND_POLL_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  async perform(action: string, body: object, options?: CallOptions): Promise<ActionAnswer> {
    // These may revoke this token. Close the stream, so its 401 cannot precede the response.
    const mayRevoke = action === "new-token" || action === "leave";
    if (mayRevoke) this.close();
    try {
      const answer = await this.seat.perform(action, body, {
        ...options,
        includeTable: !mayRevoke,
      });
      if (answer.token && answer.events[0]?.seat?.id === this.saved.seatId)
        this.replaceToken(answer.token);
      if (answer.table) this.setTable(answer.table);
      return answer;
    } finally {
      if (mayRevoke) this.open();
    }
  }

  async loadEarlier(): Promise<void> {
    const [from, until] = [Math.max(0, this.since - PAGE_VERSIONS), this.since];
    const earlier: TableEvent[] = [];
    for (let after = String(from), more = true; more;) {
      const page = await this.seat.events({ after, limit: 500 });
      earlier.push(...page.events.filter((event) => event.version <= until));
      more = page.has_more && page.events.every((event) => event.version <= until);
      after = page.next_cursor;
    }
    this.events = [...earlier, ...this.events];
    this.since = from;
    this.onChange();
  }

  private async follow(signal: AbortSignal): Promise<void> {
    try {
      const table = await this.seat.view({ signal });
      if (!this.table) {
        this.openedAtVersion = table.version;
        this.since = Math.max(0, table.version - PAGE_VERSIONS);
      }
      this.setTable(table);
      const after = this.events.at(-1)?.id ?? String(this.since);
      const onStatus = (status: "live" | "reconnecting") => this.setStatus(status);
      for await (const event of this.seat.stream({ after, signal, onStatus })) {
        this.events.push(event);
        this.onChange();
        void this.refreshView();
      }
    } catch (error) {
      if (!signal.aborted) this.recover(error);
    }
  }

  /** One request for the view at a time, however fast events come. */
  private async refreshView(): Promise<void> {
    if (this.refreshing) return;
    this.refreshing = true;
    const { signal } = this.controller;
    try {
      while ((this.events.at(-1)?.version ?? 0) > (this.table?.version ?? 0)) {
        this.setTable(await this.seat.view({ signal }));
      }
    } catch (error) {
      if (!signal.aborted) this.recover(error);
    } finally {
      this.refreshing = false;
    }
  }

  private recover(error: unknown): void {
    const stored = findSeat(this.saved.tableId, this.saved.seatId);
    if (hasStatus(error, 401) && stored && stored.token !== this.saved.token) {
      // Another tab of this browser has replaced the token.
      this.replaceToken(stored.token);
      this.open();
    } else if (hasStatus(error, 401, 404)) {
      this.close();
      this.setStatus(hasStatus(error, 401) ? "unseated" : "deleted");
    } else {
      this.setStatus("reconnecting");
      const { signal } = this.controller;
      setTimeout(() => {
        if (!signal.aborted) this.open();
      }, RETRY_MS);
    }
  }

  private replaceToken(token: string): void {
    this.saved = { ...this.saved, token };
    this.seat = service().seat(this.saved);
    saveSeat(this.saved);
  }

  private setTable(table: Table): void {
    if (this.table && table.version <= this.table.version) return;
    if (table.you.name !== this.table?.you.name) {
      this.saved = { ...this.saved, seatName: table.you.name, tableName: table.name };
      saveSeat(this.saved);
    }
    this.table = table;
    this.onChange();
  }

  private setStatus(status: LiveTable["status"]): void {
    this.status = status;
    this.onChange();
  }
}
