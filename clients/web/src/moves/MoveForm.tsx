import { type ActionInput, type LegalAction, ProblemError } from "@theurgy/client";
import type { ComponentType } from "preact";
import { useRef } from "preact/hooks";

import { Dialog } from "../pieces/Dialog";
import { Trouble } from "../pieces/Trouble";
import { useKept } from "../stored";
import { useTable } from "../table/context";
import { type Failure, useAttempt } from "../useAttempt";
import { Choices } from "./Choices";
import { Fields } from "./Field";
import { keyOf, type Move, offersFor, onlyChoice, toAsk, waysOf } from "./offers";
import { bodyOf, fitted, type Values } from "./values";
import { isRare, verbFor, WARNINGS, worded } from "./wording";

/** Shows the odds of a move as its form now stands. */
export type Forecast = ComponentType<{ action: string; body: Record<string, unknown> }>;

interface Props {
  move: Move;
  /** Why it failed, if it was first tried with no form. */
  failure?: Failure;
  Forecast: Forecast;
  onClose: () => void;
}

interface Draft {
  way?: string;
  values: Values;
  /** The offers as they last stood, so that the form outlives them. */
  offers?: LegalAction[];
}

export function MoveForm({ move, failure, Forecast, onClose }: Props) {
  const { table, perform } = useTable();
  const { action, pins, preset } = move;
  const [kept, keep] = useKept<Draft>(`draft ${table.table_id} ${table.you.id} ${keyOf(move)}`);
  const { attempt, busy, error } = useAttempt(failure);
  const open = offersFor(table.legal_actions, move);
  const latest = useRef(kept?.offers ?? []);
  if (open.length && !busy) latest.current = open;
  const offers = latest.current;
  const ways = waysOf(offers);
  const nth = Math.max(0, ways.indexOf(kept?.way ?? ""));
  const offer = offers[nth];
  if (!offer) {
    return (
      <Dialog title="The table has moved on" onClose={onClose}>
        <p>That move is not open now.</p>
        <Trouble error={error} />
      </Dialog>
    );
  }

  const values = kept?.values ?? {};
  const wantsFaces = error instanceof ProblemError && error.code === "faces_needed";
  const inputs = toAsk(offer.inputs, pins, wantsFaces || "faces" in values).map((each) =>
    worded(action, each),
  );
  const rare = inputs.filter((input) => isRare(action, input));
  const body = { ...bodyOf(offer.inputs, values, preset), ...pins };
  const fields = {
    values,
    preset,
    onChange: (next: Values) => keep({ ...kept, offers, values: next }),
  };

  function choose(way: string | string[]) {
    const chosen = offers[ways.indexOf(way as string)];
    keep({ offers, way: way as string, values: fitted(chosen?.inputs ?? [], values) });
  }

  function submit(event: Event) {
    event.preventDefault();
    attempt(body, async (options) => {
      // "Undo" must take back the move that it named, and not one that has come in since.
      const guard = action === "undo" && { expected_version: table.version };
      await perform(action, { ...body, ...guard }, options);
      keep(undefined);
      onClose();
    });
  }

  return (
    <Dialog title={offers.length === 1 ? offer.label : verbFor(offers)} onClose={onClose}>
      <form onSubmit={submit}>
        <Settled offer={offer} move={move} />
        {WARNINGS[action] && <p>{WARNINGS[action]}</p>}
        {offers.length > 1 && (
          <Choices input={wayInput(ways)} value={ways[nth] ?? ""} onChange={choose} />
        )}
        <Fields inputs={inputs.filter((input) => !rare.includes(input))} {...fields} />
        {rare.length > 0 && (
          <details>
            <summary>More options</summary>
            <Fields inputs={rare} {...fields} />
          </details>
        )}
        <Forecast action={action} body={body} />
        {wantsFaces ? (
          <p class="prompt" role="alert">
            {error.errors[0]?.detail}
          </p>
        ) : (
          <Trouble error={error} />
        )}
        {!open.length && !busy && (
          <p class="prompt" role="status">
            The table has moved on, and this move is not open now. What you wrote is kept here.
          </p>
        )}
        <footer>
          <button type="submit" class="main" aria-disabled={busy}>
            {verbFor(offers)}
          </button>
          <button type="button" class="quiet" onClick={onClose}>
            Not now
          </button>
        </footer>
      </form>
    </Dialog>
  );
}

function wayInput(ways: string[]): ActionInput {
  const choices = ways.map((way) => ({ value: way, label: way }));
  return { name: "way", label: "How", kind: "choice", required: true, many: false, choices };
}

/** Who and what the move is about, where the form does not ask. */
function Settled({ offer, move }: { offer: LegalAction; move: Move }) {
  const facts = offer.inputs.flatMap((input) => {
    const choice =
      input.choices?.find((each) => each.value === move.pins[input.name]) ?? onlyChoice(input);
    return choice && input.name.endsWith("_id")
      ? [[worded(move.action, input).label, choice.label]]
      : [];
  });
  if (!facts.length) return null;
  return (
    <dl class="settled">
      {facts.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
