import type { ActionAnswer, CallOptions, Seat, Table, TableEvent } from "@theurgy/client";

import { findSeat, type SavedSeat, saveSeat } from "../seatbook";
import { hasStatus, service } from "../service";

/** A long campaign's log is loaded this many actions at a time. */
const ACTIONS_AT_ONCE = 150;
const RETRY_MS = 2000;
const DOZE_MS = 5000;

/** One seat's view and log, kept up to date for as long as the page is open. */
export class LiveTable {
  seat: Seat;
  table?: Table;
  events: TableEvent[] = [];
  /** The log is loaded from after this version. */
  since = 0;
  /** Events after this version happened while the page was open. */
  arrivedAt = 0;
  status: "connecting" | "live" | "reconnecting" | "unseated" | "deleted" = "connecting";

  private following = new AbortController();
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
    this.following = new AbortController();
    void this.follow(this.following.signal);
  }

  close(): void {
    this.following.abort();
  }

  /** For a hidden tab. A browser allows six connections to a host, and each stream holds one. */
  doze(): void {
    this.close();
    const { signal } = (this.following = new AbortController());
    const peek = () => {
      // Any trouble is reported when the tab wakes.
      this.seat.view({ signal }).then(
        (table) => this.show(table),
        () => undefined,
      );
    };
    const timer = setInterval(peek, DOZE_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  async perform(action: string, body: object, options?: CallOptions): Promise<ActionAnswer> {
    // These may end this very token, and the stream must not report that before the answer does.
    const mayRevoke = action === "new-token" || action === "leave";
    if (mayRevoke) this.close();
    try {
      const answer = await this.seat.perform(action, body, {
        ...options,
        includeTable: !mayRevoke,
      });
      if (answer.token && answer.events[0]?.seat?.id === this.saved.seatId)
        this.adopt(answer.token);
      if (answer.table) this.show(answer.table);
      return answer;
    } finally {
      if (mayRevoke) this.open();
    }
  }

  async loadEarlier(): Promise<void> {
    const [from, until] = [Math.max(0, this.since - ACTIONS_AT_ONCE), this.since];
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
        this.arrivedAt = table.version;
        this.since = Math.max(0, table.version - ACTIONS_AT_ONCE);
      }
      this.show(table);
      const after = this.events.at(-1)?.id ?? String(this.since);
      const onStatus = (status: "live" | "reconnecting") => this.report(status);
      for await (const event of this.seat.stream({ after, signal, onStatus })) {
        this.events.push(event);
        this.onChange();
        void this.catchUp();
      }
    } catch (error) {
      if (!signal.aborted) this.recover(error);
    }
  }

  /** One request for the view at a time, however fast events come. */
  private async catchUp(): Promise<void> {
    if (this.refreshing) return;
    this.refreshing = true;
    const { signal } = this.following;
    try {
      while ((this.events.at(-1)?.version ?? 0) > (this.table?.version ?? 0)) {
        this.show(await this.seat.view({ signal }));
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
      this.adopt(stored.token);
      this.open();
    } else if (hasStatus(error, 401, 404)) {
      this.close();
      this.report(hasStatus(error, 401) ? "unseated" : "deleted");
    } else {
      this.report("reconnecting");
      const { signal } = this.following;
      setTimeout(() => {
        if (!signal.aborted) this.open();
      }, RETRY_MS);
    }
  }

  private adopt(token: string): void {
    this.saved = { ...this.saved, token };
    this.seat = service().seat(this.saved);
    saveSeat(this.saved);
  }

  private show(table: Table): void {
    if (this.table && table.version <= this.table.version) return;
    if (table.you.name !== this.table?.you.name) {
      this.saved = { ...this.saved, seatName: table.you.name, tableName: table.name };
      saveSeat(this.saved);
    }
    this.table = table;
    this.onChange();
  }

  private report(status: LiveTable["status"]): void {
    this.status = status;
    this.onChange();
  }
}
