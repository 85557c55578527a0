/** The one state of each move that a person is making. Forms and notices draw it. */

import { EarlierMoveLandedError } from "./errors.js";
import type { Outbox, OutboxMove, OutboxStorage } from "./outbox.js";
import type { CallOptions } from "./transport.js";

export type MoveState = "draft" | "sending" | "unknown" | "landed" | "refused";

/** What a person has entered, by input. */
export type FormValues = Record<string, string>;

export interface MovesSettings {
  /** The one that the calls' `Theurgy` has. */
  outbox: Outbox;
  /** Which of its moves are these, such as one seat's. All of them by default. */
  owns?: (move: OutboxMove) => boolean;
  /** Keeps what was entered through a reload. Give each tab and seat its own. */
  drafts?: OutboxStorage;
  /** For a form that outlasts its move, as a chat box does: what it holds once `sent` is over. */
  remainder?: (name: string, values: FormValues, sent: FormValues) => FormValues | undefined;
}

/** Stored, so the field names cannot change. */
interface Draft {
  values?: FormValues;
  context?: unknown;
  /** The values that were sent, until it is known what became of them. */
  sent?: FormValues;
}

const ITEM = "theurgy drafts";

/** Moves by name. Wherever one name is asked for, it is the same move, with the same values. */
export class Moves {
  readonly #moves = new Map<string, Move>();
  readonly #updates = new EventTarget();
  #drafts = new Map<string, Draft>();

  constructor(readonly settings: MovesSettings) {
    try {
      this.#drafts = new Map(JSON.parse(settings.drafts?.getItem(ITEM) ?? "[]") as []);
    } catch {
      // The storage is blocked, or holds something else.
    }
  }

  get<Context = unknown>(name: string): Move<Context> {
    const move = this.#moves.get(name) ?? new Move(this, name);
    this.#moves.set(name, move);
    return move as Move<Context>;
  }

  /** The moves to tell of even if their forms are closed, since an answer to each was lost. */
  get notices(): Move[] {
    for (const each of this.stored()) this.get(nameOf(each));
    return [...this.#moves.values()].filter((move) => move.isNotice);
  }

  /** Calls `listener` after any change, and returns the function that stops that. */
  onChange(listener: () => void): () => void {
    const stop = this.settings.outbox.on("change", listener);
    this.#updates.addEventListener("change", listener);
    return () => {
      stop();
      this.#updates.removeEventListener("change", listener);
    };
  }

  /** @internal */
  stored(): OutboxMove[] {
    return this.settings.outbox.moves.filter(this.settings.owns ?? (() => true));
  }

  /** @internal */
  draft(name: string): Draft {
    return this.#drafts.get(name) ?? {};
  }

  /** @internal */
  save(name: string, draft: Draft): void {
    if (draft.values ?? draft.sent) this.#drafts.set(name, draft);
    else this.#drafts.delete(name);
    try {
      const { drafts } = this.settings;
      drafts?.removeItem(ITEM);
      if (this.#drafts.size) drafts?.setItem(ITEM, JSON.stringify([...this.#drafts]));
    } catch {
      // Drafts then last until a reload.
    }
  }

  /** @internal */
  changed(): void {
    this.#updates.dispatchEvent(new Event("change"));
  }
}

/** One move, from its first value to its answer. `moves.get(name)` gives it. */
export class Move<Context = unknown> {
  #outcome: "sending" | "landed" | "refused" | undefined;
  #error: unknown;
  /** The outbox's copy, once the outbox has dropped it and the person has yet to be told. */
  #told: OutboxMove | undefined;
  #isEarlierKept = false;

  constructor(
    private readonly moves: Moves,
    readonly name: string,
  ) {}

  get state(): MoveState {
    const request = this.#refresh();
    if (this.#outcome === "sending") return "sending";
    if (request && request.fate !== "landed") return "unknown";
    if (this.#outcome === "refused") return "refused";
    const isLanded = this.#outcome === "landed" || request !== undefined;
    return isLanded && !this.moves.draft(this.name).values ? "landed" : "draft";
  }

  get busy(): boolean {
    return this.#outcome === "sending";
  }

  /** What was entered. There is nothing before an `edit`, or once it has landed or been closed. */
  get values(): FormValues | undefined {
    return this.#draft().values;
  }

  /** What its form keeps beside the values, such as the entry that it shows. */
  get context(): Context | undefined {
    return this.#draft().context as Context | undefined;
  }

  /** The values that are being sent, or whose answer was lost. */
  get sent(): FormValues | undefined {
    return this.#draft().sent;
  }

  /** Why it is `refused` or `unknown`. */
  get error(): unknown {
    this.#refresh();
    return this.#error;
  }

  /** The request whose answer was lost, with its `label` and `fate`. */
  get request(): OutboxMove | undefined {
    return this.#refresh() ?? this.#told;
  }

  /** Whether the values have changed since they were sent, so that `resend` would not send them. */
  get isChanged(): boolean {
    const { values, sent } = this.#draft();
    return sent !== undefined && differs(values, sent);
  }

  /** Whether a create or join landed as it was first sent, and not as it was then corrected. */
  get isEarlierKept(): boolean {
    return this.#isEarlierKept;
  }

  /** @internal */
  get isNotice(): boolean {
    return !this.busy && this.request !== undefined;
  }

  /** Sets the values, and opens the form if it was closed. */
  edit(values: FormValues = this.values ?? {}, context = this.context): void {
    this.moves.save(this.name, { ...this.#draft(), values, context });
    if (this.#outcome === "landed") this.#outcome = undefined;
    this.moves.changed();
  }

  /** Drops what was entered. A move whose answer was lost stays `unknown`. */
  close(): void {
    this.moves.save(this.name, { sent: this.#draft().sent });
    if (this.#outcome === "refused") this.#forgetOutcome();
    this.moves.changed();
  }

  /** Ends its notice. For an `unknown` move this gives it up, and the next is a new move. */
  dismiss(): void {
    const request = this.#refresh();
    this.#told = undefined;
    if (request) this.moves.settings.outbox.dismiss(request);
    this.moves.changed();
  }

  /**
   * Makes the move by `call`, which must pass its options on. While the move is `unknown` this
   * repeats or replaces it, and cannot make two. It never throws: read `state` and `error`.
   */
  async send(call: (options: CallOptions) => Promise<unknown>): Promise<void> {
    if (this.busy) return;
    // The person has been shown these, and so means another.
    for (const each of this.moves.notices) if (each.request?.fate === "landed") each.dismiss();
    if (this.request?.fate === "unknown") this.dismiss();
    const { values = {} } = this.#draft();
    await this.#attempt(values, () => call({ intent: this.name, values }));
  }

  /** Sends an `unknown` move as it was, by `call`, which gives its request to `theurgy.resend`. */
  async resend(call: (request: OutboxMove) => Promise<unknown>): Promise<void> {
    const request = this.#refresh();
    if (this.busy || !request || request.fate === "landed") return;
    await this.#attempt(request.values ?? {}, () => call(request));
    if (this.#outcome === "refused") this.#told ??= request;
    this.moves.changed();
  }

  async #attempt(sent: FormValues, call: () => Promise<unknown>): Promise<void> {
    const { moves, name } = this;
    const { outbox } = moves.settings;
    const earlier = this.#refresh();
    const tell = (move: OutboxMove) => (this.#told = { ...move, fate: "landed" });
    const stops = [
      outbox.on("landed", ({ move, isRepeat }) => isRepeat && tell(move)),
      outbox.on("earlierKept", (move) => {
        if (move.key !== earlier?.key) return;
        this.#isEarlierKept = true;
        tell(move);
      }),
    ];
    this.#forgetOutcome();
    this.#outcome = "sending";
    moves.save(name, { ...moves.draft(name), sent });
    moves.changed();
    try {
      await call();
      this.#finish(sent);
      this.#outcome = "landed";
    } catch (error) {
      const isKept = this.#stored() !== undefined;
      this.#outcome = isKept ? undefined : "refused";
      this.#error = error;
      if (error instanceof EarlierMoveLandedError && earlier) {
        tell(earlier);
        if (!this.#finish(earlier.values ?? {}) && !moves.draft(name).values)
          this.#outcome = "landed";
      } else if (!isKept) moves.save(name, { ...moves.draft(name), sent: undefined });
    }
    for (const stop of stops) stop();
    moves.changed();
  }

  #stored(): OutboxMove | undefined {
    return this.moves.stored().findLast((each) => nameOf(each) === this.name);
  }

  #draft(): Draft {
    this.#refresh();
    return this.moves.draft(this.name);
  }

  /** Catches up with the outbox, which a check, a reload or another tab may have changed. */
  #refresh(): OutboxMove | undefined {
    if (this.busy) return undefined;
    const request = this.#stored();
    const draft = this.moves.draft(this.name);
    if (request && request.fate !== "landed") {
      const sent = request.values ?? {};
      if (JSON.stringify(sent) !== JSON.stringify(draft.sent))
        this.moves.save(this.name, { ...draft, sent });
    } else if (draft.sent) {
      // With no request, it was sent or given up elsewhere. Either way its form is over.
      const isChanged = this.#finish(request?.values ?? draft.sent);
      this.#outcome = isChanged && request ? "refused" : undefined;
      this.#error = this.#outcome && new EarlierMoveLandedError();
    }
    return request;
  }

  /** Drops the values that were sent. Changed ones stay, and it says whether there are any. */
  #finish(sent: FormValues): boolean {
    const { values, context } = this.moves.draft(this.name);
    const rest = values && this.moves.settings.remainder?.(this.name, values, sent);
    const isChanged = !rest && differs(values, sent);
    this.moves.save(this.name, isChanged ? { values, context } : { values: rest });
    return isChanged;
  }

  #forgetOutcome(): void {
    this.#outcome = this.#error = this.#told = undefined;
    this.#isEarlierKept = false;
  }
}

function nameOf({ intent, key }: OutboxMove): string {
  return intent ?? key;
}

/** A form that was opened again and left empty is not changed. */
function differs(values: FormValues = {}, sent: FormValues): boolean {
  return Object.entries(values).some(([name, value]) => value !== sent[name]);
}
