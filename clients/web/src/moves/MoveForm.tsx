import { type ActionInput, type LegalAction, ProblemError } from "@theurgy/client";
import type { ComponentChildren, ComponentType } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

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
import { Lapse } from "./Lapse";
import { keyOf, type Move, onlyChoice, inputsToAsk, offerLabels, type Subjects } from "./offers";
import { follow, type Followed, openAsSeen, type Shown } from "./pinning";
import { presentValues, withPresent } from "./present";
import { type Dice, RealDice, rollsAskedBy, useRealDice } from "./RealDice";
import { useOffers } from "./useOffers";
import { bodyOf, dropOutOfRange, type Values } from "./values";
import { isEdit, isRare, verbFor, verbToSend, withLabels } from "./labels";

/** Shows the odds of a move as its form now stands. */
export type OddsPreview = ComponentType<{ action: string; body: Record<string, unknown> }>;

interface Props {
  move: Move;
  /** Why it failed, if it was first tried with no form. */
  failure?: unknown;
  OddsPreview: OddsPreview;
  onAccepted: () => void;
  onClose: () => void;
}

/** Kept in sessionStorage until the form is closed or accepted, so the field names cannot change. */
interface SavedForm {
  values: Values;
  subject?: string;
  /** The one offer that is shown. */
  offers?: LegalAction[];
  subjects?: Subjects;
  preset?: Values;
  dice?: Dice;
}

export function MoveForm({ move, failure, OddsPreview, onAccepted, onClose: close }: Props) {
  const { table, perform, presets } = useTable();
  const { action } = move;
  const [saved, save, unstore] = useSessionState<SavedForm>(
    `draft ${table.table_id} ${table.you.id} ${keyOf(move)}`,
  );
  const intent = keyOf(move);
  const onClose = () => {
    save(undefined);
    close();
  };
  const { attempt, busy, error } = useSubmit({ error: failure, intent, onLanded: onClose });
  const entry = briefEntry(table, move);
  const subject = saved?.subject ?? (entry && subjectOf(entry, move));
  const fetched = useOffers(action, subject, entry !== undefined && !busy);
  const open = openAsSeen((entry && fetched.offers) ?? [], move);
  const isLoading = entry !== undefined && !fetched.offers;

  const first = saved?.offers?.[0] ?? open.offers[0];
  const last = first && {
    offer: first,
    subjects: saved?.subjects ?? open.subjects,
    values: saved?.values ?? {},
    preset: saved?.preset ?? move.preset,
  };
  const current = { ...move, preset: move.preset && (presets.get(intent) ?? move.preset) };
  const { shown, lapse }: Partial<Followed> =
    last && !isLoading && !busy ? follow(last, open, current) : { shown: last };
  const { offer, subjects = {}, values = {}, preset } = shown ?? {};
  const show = ({ offer: next, ...rest }: Shown) =>
    save((now) => ({ ...now, ...rest, offers: [next] }));
  useLayoutEffect(() => {
    if (shown && (offer !== saved?.offers?.[0] || preset !== saved?.preset)) show(shown);
  }, [offer, JSON.stringify(preset)]);
  const listed = useRef<LegalAction[]>([]);
  if (offer && !listed.current.includes(offer))
    listed.current = open.offers.includes(offer) ? open.offers : [offer];
  const offers = listed.current;
  const ways = offerLabels(offers);

  const bodyWith = (present: Values) => ({
    ...bodyOf(offer?.inputs ?? [], { ...present, ...values }, preset, isEdit(action)),
    ...subjects,
  });
  const present = presentValues(table, action, bodyWith({}));
  const chosen = bodyWith(present);
  const { dice, faces } = useRealDice(offer, chosen, error, saved?.dice, setDice);
  function setDice(next: Dice) {
    save((now) => ({ values, ...now, dice: next }));
  }

  const isTooLarge = hasStatus(fetched.error, 413);
  const chooser = entry && (isTooLarge || saved?.subject) && (
    <ChooseSubject
      entry={entry}
      value={saved?.subject ?? ""}
      onChange={(id) => save({ values: saved?.values ?? {}, subject: id || undefined })}
    />
  );
  if (!offer && chooser) {
    return (
      <Dialog key="subject" title={entry.label} onClose={onClose}>
        <p>This table is large, so choose what the move is about first.</p>
        {chooser}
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

  const inputs = inputsToAsk(offer.inputs, subjects).map((each) =>
    withPresent(action, withLabels(action, each), preset),
  );
  const rare = inputs.filter((input) => isRare(action, input));
  const body = { ...chosen, ...faces };
  const fields = {
    values,
    preset: { ...present, ...preset },
    onChange: (next: Values) => show({ offer, subjects, preset, values: next }),
  };

  function choose(way: string | string[]) {
    const next = offers[ways.indexOf(way as string)];
    if (next) show({ offer: next, subjects, preset, values: dropOutOfRange(next.inputs, values) });
  }

  function submit(event: Event) {
    event.preventDefault();
    attempt(async () => {
      await perform(action, body, {
        intent,
        // The outbox has dropped the move's key, so a form that a reload opened would count again.
        onAccepted: () => {
          unstore();
          onAccepted();
        },
      });
      onClose();
    });
  }

  return (
    <Dialog title={offers.length === 1 ? offer.label : verbFor(offers)} onClose={onClose}>
      <form onSubmit={submit}>
        {chooser}
        <FixedInputs offer={offer} move={{ action, subjects }} />
        <Stakes offer={offer} body={body} />
        {offers.length > 1 && (
          <Choices
            input={wayInput(ways)}
            value={ways[offers.indexOf(offer)] ?? ""}
            onChange={choose}
          />
        )}
        <Fields inputs={inputs.filter((input) => !rare.includes(input))} {...fields} />
        {rare.length > 0 && (
          <MoreOptions names={rare.map(({ name }) => name)} values={values} error={error}>
            <Fields inputs={rare} {...fields} />
          </MoreOptions>
        )}
        <OddsPreview action={action} body={body} />
        {dice && <RealDice dice={dice} onChange={setDice} />}
        {!rollsAskedBy(error) && <ErrorMessage error={error} />}
        {rollsAskedBy(error)?.length === 0 && <p role="alert">No dice are needed now.</p>}
        {lapse && <Lapse action={action} lapse={lapse} onChoose={show} />}
        <footer>
          <button type="submit" class="main" aria-disabled={busy} disabled={!!lapse}>
            {verbToSend(offers, offer)}
          </button>
          <button type="button" class="quiet" onClick={onClose}>
            Not now
          </button>
        </footer>
      </form>
    </Dialog>
  );
}

interface MoreOptionsProps {
  names: string[];
  values: Values;
  error: unknown;
  children: ComponentChildren;
}

/** Folded, unless one of its fields has been filled in or refused. */
function MoreOptions({ names, values, error, children }: MoreOptionsProps) {
  const ref = useRef<HTMLDetailsElement>(null);
  useLayoutEffect(() => {
    const refused = error instanceof ProblemError ? error.errors : [];
    const matters = (name: string) =>
      values[name] || refused.some(({ field }) => field.split(".")[0] === name);
    if (names.some(matters)) ref.current?.setAttribute("open", "");
  }, [error]);
  return (
    <details ref={ref}>
      <summary>More options</summary>
      {children}
    </details>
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
      input.choices?.find((each) => each.value === move.subjects[input.name]) ?? onlyChoice(input);
    // The title already says which sacrifice.
    const isInTitle = input.name === "sacrifice_id" && offer.label.includes(choice?.label ?? "");
    return choice && input.name.endsWith("_id") && !input.pinned && !isInTitle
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
