import type { Move, OutboxMove, Schemas } from "@theurgy/client";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { ErrorMessage } from "../components/ErrorMessage";
import { enterTable } from "../savedSeats";
import { service } from "../service";
import {
  changed,
  connection,
  lobbyMoves,
  type MoveSource,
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
  moves: lobbyMoves,
  async resend(move) {
    const { table_id, token, seat_id } = (await service().resend(move)) as Schemas["Seated"];
    const origin = move.path.includes("/imports") ? "Imported" : "Opened";
    const made = move.path.endsWith("/seats") ? undefined : ({ origin } as const);
    enterTable({ credentials: { game: move.game, tableId: table_id, token } }, seat_id, made);
  },
};

/**
 * The connection's state, and each move whose answer was lost. A modal dialog makes all else inert,
 * so each has one of these, and only the topmost speaks.
 */
export function Connection({ isInDialog = false }: { isInDialog?: boolean }) {
  const { troubles, table: source = LOBBY, dialogs } = useConnection();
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
  // A create or join that had landed is told of at the table that it led to.
  const arrivals = source === LOBBY ? [] : lobbyMoves.notices.filter((each) => each.isEarlierKept);
  return (
    <section ref={ref} class="connection" aria-label="Connection" aria-live="polite">
      {trouble && <p class={trouble[0]}>{trouble[1]}</p>}
      {[...arrivals, ...source.moves.notices].map((move) => (
        <LostAnswer key={move.name} move={move} source={source} />
      ))}
    </section>
  );
}

function LostAnswer({ move, source }: { move: Move; source: MoveSource }) {
  if (!move.request) return null;
  const { fate, token, body, label = "Your move" } = move.request;
  const isRefused = move.state === "refused" && fate !== "landed";
  const isSettled = isRefused || fate === "landed" || fate === "unknown";
  // An action's fate is found without asking, and it must not be forgotten before then.
  const isChecking = !isSettled && fate === "unconfirmed" && token;
  const resend = () => void move.resend((request) => source.resend(request));
  return (
    <div class={isRefused ? "refused" : fate}>
      <p>
        <b dir="auto">{label}</b> {isRefused ? "was refused." : FATES[fate]}
        {move.isEarlierKept && " The changes that you made after that were too late."}
      </p>
      {!isSettled && !isChecking && body && !move.isChanged && (
        <button type="button" class="small" onClick={resend}>
          Send it again
        </button>
      )}
      {!isChecking && (
        <button type="button" class="small" onClick={() => move.dismiss()}>
          {isSettled ? "OK" : "Drop it"}
        </button>
      )}
      {isRefused && <ErrorMessage error={move.error} />}
    </div>
  );
}
