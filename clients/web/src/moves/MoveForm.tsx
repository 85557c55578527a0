import {
  type ActionInput,
  type FormValues,
  type LegalAction,
  type Move,
  ProblemError,
  type Table,
} from "@theurgy/client";
import type { ComponentChildren, ComponentType } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { Dialog } from "../components/Dialog";
import { ErrorMessage } from "../components/ErrorMessage";
import { useMove } from "../connection/state";
import { hasStatus } from "../service";
import { useTable } from "../table/context";
import { actsAsGm } from "../table/seating";
import { Stakes } from "../table/Stakes";
import { subjectsIn } from "../table/subjects";
import { briefEntry, subjectsOf } from "./brief";
import { Choices } from "./Choices";
import { Fields } from "./Field";
import { Lapsed } from "./Lapsed";
import { askedInputs, verbOf, waysOf } from "./offers";
import { follow, openAsSeen, type Shown } from "./pinning";
import { type Dice, RealDice, rollsAskedBy, useRealDice } from "./RealDice";
import { useOffers } from "./useOffers";
import type { FormContext, OpenForm } from "./useOpenForm";
import { dropOutOfRange, type FormState, settledChoice, valuesToSend } from "./values";

interface Props extends OpenForm {
  /** Shows the odds of the move as its form now stands. */
  OddsPreview: ComponentType<FormState>;
  /** Called once it has been closed, or its move has landed. */
  onOver: () => void;
}

/** Among a form's values, so that choosing another way counts as a change. */
const WAY = "chosen way";
/** A label that is longer than this quotes someone, and makes a poor title. */
const MAX_TITLE_CHARS = 70;

export function MoveForm(props: Props) {
  const { table, session } = useTable();
  const move = useMove<FormContext>(props.name, session.moves);
  const isOver = !move.values;
  const isForbidden = props.isGms && !actsAsGm(table);
  useLayoutEffect(() => {
    if (isOver) props.onOver();
    else if (isForbidden) move.edit({}, {});
  }, [isOver, isForbidden]);

  function onClose() {
    const { values, context } = move;
    move.close();
    if (context?.isOnBoard) move.edit(values, { isOnBoard: true });
    props.onOver();
  }

  if (isOver) return null;
  if (!isForbidden) return <OfferedForm {...props} move={move} onClose={onClose} />;
  return (
    <Dialog title="You are no longer the GM" onClose={onClose}>
      <p>The form that you had open as the GM has been closed.</p>
    </Dialog>
  );
}

type OfferedProps = Props & { move: Move<FormContext>; onClose: () => void };

function OfferedForm({ target, move, OddsPreview, onClose }: OfferedProps) {
  const { table, session } = useTable();
  const { action } = target;
  const { context = {}, values: entered = {}, error } = move;
  const entry = briefEntry(table, target);
  // The move itself may be what has changed the table.
  const isFrozen = move.busy || move.request?.fate === "unconfirmed";
  const subject = context.subject ?? (entry && subjectsOf(entry, target)[0]);
  const fetched = useOffers(action, subject, entry !== undefined && !move.busy);
  const open = openAsSeen((entry && fetched.offers) ?? [], target);
  const isLoading = entry !== undefined && !fetched.offers;

  const first = context.offer ?? open.offers[0];
  const last = first && {
    offer: first,
    subjects: context.subjects ?? open.subjects,
    values: entered,
  };
  const { shown, lapse } =
    last && !isLoading && !isFrozen ? follow(last, open) : { shown: last, lapse: undefined };
  const { offer, subjects = {}, values = {} } = shown ?? {};
  const show = ({ values: next, ...rest }: Shown) =>
    move.edit(next, { ...move.context, ...rest, version: fetched.version });
  useLayoutEffect(() => (shown && offer !== context.offer ? show(shown) : undefined), [offer]);
  const listed = useRef<LegalAction[]>([]);
  if (offer && open.offers.includes(offer)) listed.current = open.offers;
  else if (offer && !listed.current.includes(offer)) listed.current = [offer];
  const offers = listed.current;

  // An edit has its present values, and a large table its entries, only for one subject.
  const isTooLarge = hasStatus(fetched.error, 413);
  const unnarrowed = offer?.inputs.find(({ reload, fixed }) => reload && !fixed);
  const question =
    unnarrowed ?? context.question ?? (isTooLarge ? subjectQuestion(table, entry) : undefined);
  const narrow = (subjectId: string, asked?: ActionInput) =>
    move.edit({}, { question: asked, subject: { subjectId, subjectKind: question?.refers_to } });
  const known = unnarrowed && (subjects[unnarrowed.name] ?? settledChoice(unnarrowed)?.value);
  useLayoutEffect(
    () => (known && known !== subject?.subjectId ? narrow(known) : undefined),
    [known],
  );
  const chooser = question && !known && (
    <Choices
      input={question}
      value={unnarrowed ? "" : (context.subject?.subjectId ?? "")}
      onChange={(id) => narrow(id, question)}
    />
  );

  const chosen = { ...valuesToSend(offer?.inputs ?? [], values, offer?.edit), ...subjects };
  const setDice = (dice: Dice) => move.edit(move.values, { ...move.context, dice });
  const { dice, faces } = useRealDice(offer, chosen, error, context.dice, setDice);

  if (!offer) {
    if (isLoading && !chooser && !fetched.error) return null;
    return (
      <Dialog title={entry?.label ?? "The table has moved on"} onClose={onClose}>
        {chooser}
        {(isTooLarge ? context.subject : !isLoading) && (
          <Lapsed lapse={{ fields: [] }} since={target.version} />
        )}
        <ErrorMessage error={error ?? (isTooLarge ? undefined : fetched.error)} />
        {fetched.error !== undefined && !isTooLarge && (
          <button onClick={fetched.retry}>Try again</button>
        )}
      </Dialog>
    );
  }

  const inputs = unnarrowed && !known ? [] : askedInputs(offer, subjects);
  const rare = inputs.filter((input) => input.rare && !input.required);
  const form = { action, values: { ...chosen, ...faces } };
  const fields = {
    values,
    onChange: (next: FormValues) => show({ offer, subjects, values: next }),
  };
  const isOwnTitle = offers.length === 1 && offer.label.length <= MAX_TITLE_CHARS;
  const title = isOwnTitle ? offer.label : (entry?.label ?? verbOf(offer));

  function choose(key: string) {
    const next = offers.find((each) => each.key === key);
    if (!next) return;
    // Another way of an edit may be another thing's, with present values of its own.
    const kept = next.edit ? {} : dropOutOfRange(next.inputs, values);
    show({ offer: next, subjects, values: { ...kept, [WAY]: key } });
  }

  function submit(event: Event) {
    event.preventDefault();
    void session.send(move, action, form.values);
  }

  return (
    <Dialog title={title} onClose={onClose}>
      <form onSubmit={submit}>
        {offer.help && <p class="help">{offer.help}</p>}
        {offers.length > 1 && (
          <Choices input={wayQuestion(offers)} value={offer.key ?? ""} onChange={choose} />
        )}
        {chooser}
        <Facts offer={offer} subjects={subjects} title={title} isAlone={offers.length === 1} />
        <Stakes offer={offer} values={form.values} />
        <Fields inputs={inputs.filter((input) => !rare.includes(input))} {...fields} />
        {rare.length > 0 && (
          <MoreOptions names={rare.map(({ name }) => name)} values={values} error={error}>
            <Fields inputs={rare} {...fields} />
          </MoreOptions>
        )}
        {dice && <RealDice dice={dice} onChange={setDice} />}
        <footer>
          <div class="before-sending">
            {!rollsAskedBy(error) && <ErrorMessage error={error} />}
            {rollsAskedBy(error)?.length === 0 && <p role="alert">No dice are needed now.</p>}
            {lapse && <Lapsed lapse={lapse} since={context.version} onChoose={show} />}
            {!lapse && <OddsPreview {...form} />}
          </div>
          <button type="submit" class="main" aria-disabled={move.busy} disabled={!!lapse}>
            {verbOf(offer)}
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
  values: FormValues;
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

function choiceOf(label: string, choices: ActionInput["choices"]): ActionInput {
  return { name: label, label, kind: "choice", required: true, many: false, choices };
}

function wayQuestion(offers: LegalAction[]): ActionInput {
  const choices = waysOf(offers).map((label, nth) => ({ value: offers[nth]?.key ?? "", label }));
  return choiceOf("How", choices);
}

/** For a move with too many ways to list. */
function subjectQuestion(table: Table, entry?: LegalAction): ActionInput {
  const ids = new Set(entry?.subject_ids);
  const things = subjectsIn(table).filter(({ id }) => ids.has(id));
  const choices = things.map(({ id, name }) => ({ value: id, label: name }));
  return choiceOf("Who or where", choices);
}

type FactsProps = Omit<Shown, "values"> & { title: string; isAlone: boolean };

/** Who and what the move is about, where the form does not ask and the title does not say. */
function Facts({ offer, subjects, title, isAlone }: FactsProps) {
  const facts = offer.inputs.flatMap((input) => {
    const choice =
      input.choices?.find((each) => each.value === subjects[input.name]) ?? settledChoice(input);
    const isNews = choice && !input.pinned && !title.includes(choice.label);
    return isNews && input.name.endsWith("_id") ? [[input.label, choice.label]] : [];
  });
  if (!facts.length) return isAlone && title !== offer.label ? <p>{offer.label}</p> : null;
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
