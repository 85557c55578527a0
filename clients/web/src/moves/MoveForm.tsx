import { type ActionInput, type LegalAction, ProblemError } from "@theurgy/client";
import type { ComponentType } from "preact";
import { useRef } from "preact/hooks";

import { Dialog } from "../components/Dialog";
import { ErrorMessage } from "../components/ErrorMessage";
import { useSessionState } from "../storage";
import { useTable } from "../table/context";
import { type Failure, useSubmit } from "../useSubmit";
import { Choices } from "./Choices";
import { Fields } from "./Field";
import { keyOf, type Move, offersFor, onlyChoice, inputsToAsk, offerLabels } from "./offers";
import { bodyOf, dropOutOfRange, type Values } from "./values";
import { isRare, verbFor, WARNINGS, withLabels } from "./labels";

/** Shows the odds of a move as its form now stands. */
export type OddsPreview = ComponentType<{ action: string; body: Record<string, unknown> }>;

interface Props {
  move: Move;
  /** Why it failed, if it was first tried with no form. */
  failure?: Failure;
  OddsPreview: OddsPreview;
  onClose: () => void;
}

/** Kept in sessionStorage, so the field names cannot change. */
interface SavedForm {
  way?: string;
  values: Values;
  /** The last offers seen, so that the form stays open if they are withdrawn. */
  offers?: LegalAction[];
}

export function MoveForm({ move, failure, OddsPreview, onClose }: Props) {
  const { table, perform } = useTable();
  const { action, pins, preset } = move;
  const [saved, save] = useSessionState<SavedForm>(
    `draft ${table.table_id} ${table.you.id} ${keyOf(move)}`,
  );
  const { attempt, busy, error } = useSubmit(failure);
  const open = offersFor(table.legal_actions, move);
  const latest = useRef(saved?.offers ?? []);
  if (open.length && !busy) latest.current = open;
  const offers = latest.current;
  const ways = offerLabels(offers);
  const nth = Math.max(0, ways.indexOf(saved?.way ?? ""));
  const offer = offers[nth];
  if (!offer) {
    return (
      <Dialog title="The table has moved on" onClose={onClose}>
        <p>That move is not open now.</p>
        <ErrorMessage error={error} />
      </Dialog>
    );
  }

  const values = saved?.values ?? {};
  const wantsFaces = error instanceof ProblemError && error.code === "faces_needed";
  const inputs = inputsToAsk(offer.inputs, pins, wantsFaces || "faces" in values).map((each) =>
    withLabels(action, each),
  );
  const rare = inputs.filter((input) => isRare(action, input));
  const body = { ...bodyOf(offer.inputs, values, preset), ...pins };
  const fields = {
    values,
    preset,
    onChange: (next: Values) => save({ ...saved, offers, values: next }),
  };

  function choose(way: string | string[]) {
    const chosen = offers[ways.indexOf(way as string)];
    save({ offers, way: way as string, values: dropOutOfRange(chosen?.inputs ?? [], values) });
  }

  function submit(event: Event) {
    event.preventDefault();
    attempt(body, async (options) => {
      // "Undo" must take back the move that it named, and not one that has come in since.
      const guard = action === "undo" && { expected_version: table.version };
      await perform(action, { ...body, ...guard }, options);
      save(undefined);
      onClose();
    });
  }

  return (
    <Dialog title={offers.length === 1 ? offer.label : verbFor(offers)} onClose={onClose}>
      <form onSubmit={submit}>
        <FixedInputs offer={offer} move={move} />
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
        <OddsPreview action={action} body={body} />
        {wantsFaces ? (
          <p class="prompt" role="alert">
            {error.errors[0]?.detail}
          </p>
        ) : (
          <ErrorMessage error={error} />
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
function FixedInputs({ offer, move }: { offer: LegalAction; move: Move }) {
  const facts = offer.inputs.flatMap((input) => {
    const choice =
      input.choices?.find((each) => each.value === move.pins[input.name]) ?? onlyChoice(input);
    return choice && input.name.endsWith("_id")
      ? [[withLabels(move.action, input).label, choice.label]]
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
