import { type ActionInput, type LegalAction, ProblemError } from "@theurgy/client";
import type { ComponentType } from "preact";
import { useRef } from "preact/hooks";

import { Dialog } from "../components/Dialog";
import { ErrorMessage } from "../components/ErrorMessage";
import { hasStatus } from "../service";
import { useSessionState } from "../storage";
import { useTable } from "../table/context";
import { Stakes } from "../table/Stakes";
import { useSubmit } from "../useSubmit";
import { briefEntry, subjectOf } from "./brief";
import { Choices } from "./Choices";
import { ChooseSubject } from "./ChooseSubject";
import { Fields } from "./Field";
import { keyOf, type Move, onlyChoice, inputsToAsk, offerLabels, resolve } from "./offers";
import { useOffers } from "./useOffers";
import { bodyOf, dropOutOfRange, type Values } from "./values";
import { isEdit, isRare, verbFor, withLabels } from "./labels";

/** Shows the odds of a move as its form now stands. */
export type OddsPreview = ComponentType<{ action: string; body: Record<string, unknown> }>;

interface Props {
  move: Move;
  /** Why it failed, if it was first tried with no form. */
  failure?: unknown;
  OddsPreview: OddsPreview;
  onClose: () => void;
}

/** Kept in sessionStorage, so the field names cannot change. */
interface SavedForm {
  way?: string;
  values: Values;
  subject?: string;
  /** The offer last filled in, so that the form stays open if it is withdrawn. */
  offers?: LegalAction[];
}

export function MoveForm({ move, failure, OddsPreview, onClose }: Props) {
  const { table, perform } = useTable();
  const { action, preset } = move;
  const [saved, save] = useSessionState<SavedForm>(
    `draft ${table.table_id} ${table.you.id} ${keyOf(move)}`,
  );
  const intent = keyOf(move);
  const finish = () => {
    save(undefined);
    onClose();
  };
  const { attempt, busy, error } = useSubmit({ error: failure, intent, onLanded: finish });
  const values = saved?.values ?? {};
  const entry = briefEntry(table, move);
  const subject = saved?.subject ?? (entry && subjectOf(entry, move));
  const fetched = useOffers(action, subject, entry !== undefined && !busy);
  const open = resolve((entry && fetched.offers) ?? [], move);
  const isLoading = entry !== undefined && !fetched.offers;
  const latest = useRef(resolve(saved?.offers ?? [], move));
  if (open.offers.length && !busy) latest.current = open;
  const { offers, pins } = latest.current;
  const ways = offerLabels(offers);
  const nth = Math.max(0, ways.indexOf(saved?.way ?? ""));
  const offer = offers[nth];

  const isTooLarge = hasStatus(fetched.error, 413);
  const subjects = entry && (isTooLarge || saved?.subject) && (
    <ChooseSubject
      entry={entry}
      value={saved?.subject ?? ""}
      onChange={(id) => {
        latest.current = resolve([], move);
        save({ values, subject: id || undefined });
      }}
    />
  );
  if (!offer && subjects) {
    return (
      <Dialog key="subject" title={entry.label} onClose={onClose}>
        <p>This table is large, so choose what the move is about first.</p>
        {subjects}
        {saved?.subject && (isTooLarge || !isLoading) && (
          <p class="prompt" role="status">
            This move cannot be made that way. Choose another.
          </p>
        )}
        {!isTooLarge && <FetchError {...fetched} />}
      </Dialog>
    );
  }
  if (!offer && isLoading) {
    return fetched.error ? (
      <Dialog key="error" title={entry.label} onClose={onClose}>
        <FetchError {...fetched} />
      </Dialog>
    ) : null;
  }
  if (!offer) {
    return (
      <Dialog key="closed" title="The table has moved on" onClose={onClose}>
        <p>That move is not open now.</p>
        <ErrorMessage error={error} />
      </Dialog>
    );
  }

  const wantsFaces = error instanceof ProblemError && error.code === "faces_needed";
  const inputs = inputsToAsk(offer.inputs, pins, wantsFaces || "faces" in values).map((each) =>
    withLabels(action, each),
  );
  const rare = inputs.filter((input) => isRare(action, input));
  const body = { ...bodyOf(offer.inputs, values, preset, isEdit(action)), ...pins };
  const fields = {
    values,
    preset,
    onChange: (next: Values) => save({ ...saved, offers: [offer], values: next }),
  };

  function choose(way: string | string[]) {
    const chosen = offers[ways.indexOf(way as string)];
    save({
      ...saved,
      offers: chosen && [chosen],
      way: way as string,
      values: dropOutOfRange(chosen?.inputs ?? [], values),
    });
  }

  function submit(event: Event) {
    event.preventDefault();
    attempt(async () => {
      // "Undo" must take back the move that it named, and not one that has come in since.
      const guard = action === "undo" && { expected_version: fetched.version ?? table.version };
      await perform(action, { ...body, ...guard }, { intent });
      finish();
    });
  }

  return (
    <Dialog title={offers.length === 1 ? offer.label : verbFor(offers)} onClose={onClose}>
      <form onSubmit={submit}>
        {subjects}
        <FixedInputs offer={offer} move={{ action, pins }} />
        <Stakes offer={offer} body={body} />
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
        {!open.offers.length && !isLoading && !busy && (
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

function FetchError({ error, retry }: { error: unknown; retry: () => void }) {
  if (!error) return null;
  return (
    <>
      <ErrorMessage error={error} />
      <button type="button" onClick={retry}>
        Try again
      </button>
    </>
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
