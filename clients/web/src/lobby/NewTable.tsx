import type {
  ActionInput,
  FormValues,
  Game,
  NewTable as NewTableBody,
  Starter,
} from "@theurgy/client";

import { useMove } from "../connection/state";
import { GAMES } from "../games";
import { Fields } from "../moves/Field";
import { itemsOf, valuesToSend } from "../moves/values";
import { Dialog } from "../components/Dialog";
import { enterTable, type SavedSeat, savedSeats, saveSeat } from "../savedSeats";
import { service } from "../service";
import { Form } from "./Form";
import { choice, line, optionsOf } from "./inputs";
import { useStarters } from "./Starters";
import { useCreateKey } from "./useCreateKey";
import { isGone, originOf, useSummaries } from "./YourSeats";

const HOST_NAME = line("host_name", "Your name");
const ROLE = choice("role", "Who runs the game", {
  gm: "I am the GM",
  player: "No GM: we all play",
});
const MODE = choice("mode", "Dice", {
  fair: "Rolled for us",
  entered: "We roll real dice",
  seeded: "From a seed",
  scripted: "Scripted",
});
const MODE_NEEDS: Record<string, ActionInput[]> = {
  seeded: [line("seed", "Seed", "Any words. The same seed gives the same rolls.")],
  scripted: [
    {
      ...line("faces", "Faces", "In the order they will fall: 2 5 6."),
      kind: "integer",
      many: true,
    },
  ],
};
const BEGIN: ActionInput = {
  ...line("begin", "Start the game session now", "Players can join and pick a part during play."),
  kind: "boolean",
  required: false,
  initial: "true",
};

interface Props {
  game: Game;
  /** The starter that is chosen when the form opens. */
  starter?: Starter;
  /** Or the saved seat whose table's cast is, as `keyOfCast` names it. */
  cast?: string;
  onClose: () => void;
}

export function NewTable({ game, starter: first, cast, onClose }: Props) {
  const move = useMove(`create ${game}`);
  const values: FormValues = { from: cast ?? first?.id ?? "empty", ...move.values };
  const close = () => {
    move.close();
    onClose();
  };
  const { keyField, withKey } = useCreateKey();
  const { starters = first ? [first] : [] } = useStarters(game);
  const held = savedSeats().filter((seat) => seat.game === game);
  const { summaries } = useSummaries(held);
  const seats = held.filter(({ token }) => !isGone(summaries.get(token)));
  const from = choice("from", "Start from", {
    empty: "An empty table",
    ...Object.fromEntries(starters.map(({ id, name }) => [id, name])),
    ...Object.fromEntries(seats.map((seat) => [keyOfCast(seat), castLabel(seat, seats)])),
  });
  const starter = starters.find(({ id }) => id === values.from);
  const source = seats.find((seat) => keyOfCast(seat) === values.from);
  const fields = { values, onChange: (next: FormValues) => move.edit(next) };
  const named = [{ ...line("name", "Table name"), initial: starter?.name }, HOST_NAME];
  // The first field has the focus, and a starter has already named the table.
  const names = first ? named.toReversed() : named;
  const canGoWithoutGm = game === "divine-right";
  const dice = [MODE, ...(MODE_NEEDS[values.mode ?? ""] ?? [])];
  const rules = optionsOf(game);
  const body = {
    ...valuesToSend(named, values),
    ...(canGoWithoutGm && { has_gm: values.role !== "player" }),
    dice: bodyOf(dice, values),
    starter: starter?.id,
    // Any `options` would replace all of those that come with the cast.
    ...(source
      ? { cast_from: { table_id: source.tableId, token: source.token } }
      : { options: bodyOf(rules, values) }),
  } as NewTableBody;

  const create = () =>
    void move.send(async (options) => {
      const call = { ...options, label: `Opening ${body.name}` };
      const host = await withKey((key) => service(key).create(game, body, call));
      // The seat must be kept even if the next request fails. The table then has a button for it.
      saveSeat({ ...host.credentials, seatId: host.seated.seat_id });
      if (starter && values.begin !== "false")
        await host
          .perform("start-session", {}, { label: "Starting the game session" })
          .catch(() => undefined);
      enterTable(host, host.seated.seat_id, { origin: "Opened", tableName: body.name });
    });

  return (
    <Dialog title={`A new table of ${GAMES[game].title}`} onClose={close}>
      <Form verb="Open the table" state={move} onSubmit={create}>
        <Fields inputs={[...names, ...(canGoWithoutGm ? [ROLE] : []), from]} {...fields} />
        {starter && (
          <>
            <p class="forecast">{starter.description}</p>
            <Fields inputs={[BEGIN]} {...fields} />
          </>
        )}
        {source && (
          <p class="forecast">
            The cast and the rules are copied as they stand, without the story. What each player
            held becomes a part to pick.
          </p>
        )}
        <Fields inputs={dice} {...fields} />
        {!source && (
          <details>
            <summary>{game === "divine-right" ? "Variants" : "House rules"}</summary>
            <div class="options">
              <Fields inputs={rules} {...fields} />
            </div>
          </details>
        )}
        {keyField}
      </Form>
    </Dialog>
  );
}

/** A create takes typed values, since no table exists yet to take a form's strings. */
function bodyOf(inputs: ActionInput[], values: FormValues): object {
  const number = (text: string) => (/^-?\d+$/.test(text) ? Number(text) : text);
  const sent = valuesToSend(inputs, values);
  const typed = inputs.map(({ name, kind, many }) => {
    const text = sent[name];
    if (!text || kind === "boolean") return [name, text ? text === "true" : undefined];
    return [name, kind !== "integer" ? text : many ? itemsOf(text).map(number) : number(text)];
  });
  return Object.fromEntries(typed) as object;
}

export function keyOfCast({ tableId, seatId }: Pick<SavedSeat, "tableId" | "seatId">): string {
  return `${tableId} ${seatId}`;
}

/** It names the seat, since only the GM's brings the GM's notes. */
function castLabel(seat: SavedSeat, all: SavedSeat[]): string {
  const { tableId, tableName, seatName } = seat;
  const hasNamesake = all.some((each) => each.tableId !== tableId && each.tableName === tableName);
  const whose = (seatName ? `, as ${seatName}` : "") + originOf(seat, hasNamesake);
  return `The cast of ${tableName ?? "a new table"}${whose}`;
}
