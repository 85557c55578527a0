import type { OutboxMove, Schemas } from "@theurgy/client";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { ErrorMessage } from "../components/ErrorMessage";
import { enterTable } from "../savedSeats";
import { service, SERVICE_URL } from "../service";
import { useSubmit } from "../useSubmit";
import { outbox } from "./outbox";
import {
  changed,
  connection,
  type MoveSource,
  type ToldMove,
  type Trouble,
  useConnection,
} from "./state";

/** Only the first that applies is shown. */
const TROUBLES: [Trouble, string][] = [
  ["lost", "Connection lost. Reconnecting…"],
  ["unread", "Part of this page did not load. Trying again…"],
  ["sending", "Waiting for an answer…"],
];

const FATES: Record<OutboxMove["fate"], string> = {
  unconfirmed: "may or may not have landed. Trying again will not count twice.",
  missing: "has not landed.",
  landed: "had landed, and counts once.",
  unknown: "was never confirmed. Look in the story before you make it again.",
};

/** Away from a table: the creates, joins and imports whose answers were lost. */
const LOBBY: MoveSource = {
  owns: (move) => move.url === SERVICE_URL && !move.token && move.fate !== "unknown",
  async resend(move) {
    const { table_id, token, seat_id } = (await service().resend(move)) as Schemas["Seated"];
    enterTable({ credentials: { game: move.game, tableId: table_id, token } }, seat_id);
  },
};

/**
 * The connection's state, and each move whose answer was lost. A modal dialog makes all else inert,
 * so each has one of these, and only the topmost speaks.
 */
export function Connection({ isInDialog = false }: { isInDialog?: boolean }) {
  const { troubles, table: source = LOBBY, landed, dialogs } = useConnection();
  const [self] = useState(() => (isInDialog ? {} : undefined));
  useLayoutEffect(() => {
    if (!self) return;
    connection.dialogs.push(self);
    changed();
    return () => {
      connection.dialogs = connection.dialogs.filter((each) => each !== self);
      changed();
    };
  }, []);
  const ref = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (self) return;
    // A lost answer's notice can stay for long, so the page makes room for it.
    const height = ref.current?.querySelector("div") ? ref.current.offsetHeight : 0;
    document.documentElement.style.setProperty("--notice-height", `${height}px`);
  });
  if (dialogs.at(-1) !== self) return null;

  const trouble = TROUBLES.find(([kind]) => [...troubles].some((each) => each.kind === kind));
  const kept = outbox.moves.filter((move) => source.owns(move) && !landed.has(move.key));
  return (
    <section ref={ref} class="connection" aria-label="Connection" aria-live="polite">
      {trouble && <p class={trouble[0]}>{trouble[1]}</p>}
      {[...kept, ...landed.values()].map((move) => (
        <LostAnswer key={move.key} move={move} source={source} />
      ))}
    </section>
  );
}

function LostAnswer({ move, source }: { move: ToldMove; source: MoveSource }) {
  const { attempt, error } = useSubmit();
  const isSettled = move.fate === "landed" || move.fate === "unknown";
  // An action's fate is found without asking, and it must not be forgotten before then.
  const isChecking = move.fate === "unconfirmed" && move.token;
  const dismiss = () => {
    connection.landed.delete(move.key);
    outbox.dismiss(move);
  };
  return (
    <div class={move.fate}>
      <p>
        <b dir="auto">{move.label ?? "Your move"}</b> {FATES[move.fate]}
        {move.isRepeat && " It was not made again just now. If you meant another, make it now."}
      </p>
      {!isSettled && !isChecking && move.body && (
        <button type="button" class="small" onClick={() => attempt(() => source.resend(move))}>
          Send it again
        </button>
      )}
      {!isChecking && (
        <button type="button" class="small" onClick={dismiss}>
          {isSettled ? "OK" : "Drop it"}
        </button>
      )}
      <ErrorMessage error={error} />
    </div>
  );
}
