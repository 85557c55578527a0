import {
  type ActionAnswer,
  type CallOptions,
  type FormValues,
  type LiveTable,
  type Move,
  Moves,
  type OutboxMove,
  ProblemError,
  type Seat,
  type Table,
  type TableEvent,
} from "@theurgy/client";

import { checkMoves, isInDoubt } from "../connection/checkMoves";
import { outbox } from "../connection/outbox";
import { probe } from "../connection/probe";
import { changed, connection, type MoveSource, report } from "../connection/state";
import { findSeat, forgetSeat, isCurrent, type SavedSeat, saveSeat } from "../savedSeats";
import { hasStatus, service } from "../service";
import { draftStorage } from "../storage";
import { afterSpeech } from "../story/speech";
import { actsAsGm } from "./seating";

export interface IssuedToken {
  name: string;
  token: string;
  /** Set if the token is for another device, and the seat keeps those that it has. */
  addedId?: string;
}

const PAGE_EVENTS = 150;
const RETRY_MS = 2000;
const POLL_MS = 5000;
/** How long a move that was accepted waits for its patch before its form closes. */
const PATCH_WAIT_MS = 3000;
/** After this, a move's fate is left to the outbox, and its form is the player's again. */
const MOVE_LIMITS = { retries: 2, timeoutMs: 8000 };

/** One seat's live table and log, for as long as the page is open, through changes of token. */
export class TableSession implements MoveSource {
  seat: Seat;
  readonly moves: Moves;
  table?: Table;
  events: TableEvent[] = [];
  hasEarlier = false;
  /** Events after this version happened while the page was open. */
  openedAtVersion = 0;
  status: "connecting" | "live" | "reconnecting" | "polling" = "connecting";
  ending?: "unseated" | "removed" | "deleted";
  /** A token that a move has just given, until its link has been shown. */
  issued?: IssuedToken;

  private readonly theurgy = service();
  /** Every token that this page has held, since a move stays in the outbox under its own. */
  private readonly tokens = new Set<string | undefined>();
  private movesUnderWay = 0;
  private isSilent = false;
  private endReport?: () => void;
  private controller = new AbortController();
  private live?: LiveTable;

  constructor(
    public saved: SavedSeat,
    private readonly onChange: () => void,
  ) {
    this.seat = this.theurgy.seat(saved);
    this.tokens.add(saved.token);
    this.moves = new Moves({
      outbox,
      owns: (move) => this.owns(move),
      drafts: draftStorage(`${saved.tableId} ${saved.seatId}`),
      remainder: (name, values, sent) => (name === "say" ? afterSpeech(values, sent) : undefined),
    });
  }

  /** Until `signal` aborts, the page shows this seat's connection and settles its lost answers. */
  attach(signal: AbortSignal): void {
    connection.table = this;
    changed();
    checkMoves((move) => this.owns(move), signal);
    const stop = outbox.on("landed", ({ move, answer }) => {
      if (this.owns(move)) this.afterMove(answer);
    });
    const stopDrawing = this.moves.onChange(changed);
    signal.addEventListener("abort", () => {
      stop();
      stopDrawing();
      this.endReport?.();
      if (connection.table === this) connection.table = undefined;
      changed();
    });
  }

  owns(move: OutboxMove): boolean {
    return this.tokens.has(move.token);
  }

  /** Also reconnects at once, for when the network is known to be back. */
  open(): void {
    const signal = this.restart();
    this.follow(signal).catch((error: unknown) => {
      if (!signal.aborted) this.recover(error);
    });
    this.watch(signal);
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

  /** The move is `sending` until the table shows it. */
  send(move: Move, action: string, values: FormValues): Promise<void> {
    const label = this.table?.legal_actions.find((each) => each.action === action)?.label;
    return move.send((options) =>
      this.move(() => this.seat.submit(action, values, { ...MOVE_LIMITS, ...options, label })),
    );
  }

  resend(move: OutboxMove): Promise<void> {
    return this.move(() => this.theurgy.resend(move, MOVE_LIMITS) as Promise<ActionAnswer>);
  }

  forgetIssued(): void {
    this.issued = undefined;
    this.onChange();
  }

  async loadEarlier(options?: CallOptions): Promise<void> {
    const query = { last: PAGE_EVENTS, before: this.events[0]?.id };
    const page = await this.seat.lastEvents(query, options);
    if (query.before !== this.events[0]?.id) return;
    this.events = [...page.events, ...this.events];
    this.hasEarlier = page.has_earlier ?? false;
    this.onChange();
  }

  private async move(send: () => Promise<ActionAnswer>): Promise<void> {
    this.movesUnderWay++;
    const answer = await send().finally(() => this.movesUnderWay--);
    this.afterMove(answer);
    // The move is made even if its patch is late, and the page says when it is reconnecting.
    const signal = AbortSignal.timeout(PATCH_WAIT_MS);
    await this.live
      ?.until(({ version }) => version >= answer.version, { signal })
      .catch(() => undefined);
  }

  /** What a move does to this browser, whether its answer came at once or was found later. */
  private afterMove({ token, events: [event] }: ActionAnswer): void {
    if (event?.action === "leave") {
      this.close();
      forgetSeat(this.saved);
      location.replace("#/");
    } else if (token) {
      this.issued = { token, name: event?.seat?.name ?? "", addedId: event?.token_id };
      if (event?.action === "new-token" && event.seat?.id === this.saved.seatId) {
        this.useToken(token);
        saveSeat(this.saved);
      }
      this.onChange();
    }
  }

  private watch(signal: AbortSignal): void {
    let hasFailed = false;
    let lastVersion = 0;
    probe(this.seat, signal, {
      onAnswer: (version) => {
        // A stream can die without a word, and then it lacks what the last probe saw.
        const isBehind = (this.table?.version ?? 0) < lastVersion;
        if (this.live?.status === "live" ? isBehind : hasFailed) this.open();
        [hasFailed, lastVersion, this.isSilent] = [false, version, false];
        this.reportConnection();
      },
      onSilence: (error) => {
        hasFailed = error !== undefined;
        this.isSilent = !hasStatus(error, 429);
        this.reportConnection();
        if (hasStatus(error, 401, 404)) this.recover(error);
      },
    });
  }

  private restart(): AbortSignal {
    this.close();
    this.controller = new AbortController();
    return this.controller.signal;
  }

  private async follow(signal: AbortSignal): Promise<void> {
    if (!this.events.length) {
      await this.loadEarlier({ signal });
      this.openedAtVersion ||= this.events.at(-1)?.version ?? 0;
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
    // A move of this seat's may be what revoked its token. Its answer then holds the next one.
    const mayBeOwnDoing =
      this.movesUnderWay > 0 || outbox.moves.some((move) => this.owns(move) && isInDoubt(move));
    if (hasStatus(error, 401) && stored && stored.token !== this.saved.token) {
      // Another tab of this browser has replaced the token.
      this.useToken(stored.token);
    } else if (hasStatus(error, 404)) {
      this.end("deleted");
    } else if (error instanceof ProblemError && error.status === 401 && !mayBeOwnDoing) {
      this.end(error.seatGone ? "removed" : "unseated");
    } else {
      // A restore has taken back the events that this page holds.
      if (error instanceof ProblemError && error.code === "unknown_cursor") this.events = [];
      const { signal } = this.controller;
      setTimeout(() => {
        if (!signal.aborted) this.open();
      }, RETRY_MS);
      this.setStatus("reconnecting");
    }
  }

  private end(ending: TableSession["ending"]): void {
    this.close();
    this.ending = ending;
    this.reportConnection();
    this.onChange();
  }

  private useToken(token: string): void {
    this.saved = { ...this.saved, token };
    this.seat = this.theurgy.seat(this.saved);
    this.tokens.add(token);
    if (document.hidden) this.poll();
    else this.open();
  }

  private reportConnection(): void {
    if (!this.ending && (this.isSilent || this.status === "reconnecting")) {
      this.endReport ??= report("lost");
    } else {
      this.endReport?.();
      this.endReport = undefined;
    }
  }

  private addEvent(event: TableEvent): void {
    this.events.push(event);
    this.onChange();
  }

  private setTable(table: Table): void {
    if (table.you.name !== this.table?.you.name || table.name !== this.table.name) {
      this.saved = { ...this.saved, seatName: table.you.name, tableName: table.name };
      if (isCurrent(this.saved)) saveSeat(this.saved);
    }
    if (this.table && actsAsGm(table) !== actsAsGm(this.table)) {
      // The log was read with the old role's right to secrets.
      this.events = [];
      this.open();
    }
    this.table = table;
    this.ending = undefined;
    this.onChange();
  }

  private setStatus(status: TableSession["status"]): void {
    this.status = status;
    if (status === "live") this.isSilent = false;
    this.reportConnection();
    // A reconnect starts with a whole view, which a hidden tab has no use for.
    if (status === "reconnecting" && document.hidden) this.poll();
    this.onChange();
  }
}
