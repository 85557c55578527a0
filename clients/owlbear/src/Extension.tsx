import {
  ErrorMessage,
  Join,
  type SavedSeat,
  TablePage,
  useEffect,
  useReducer,
  useState,
} from "@theurgy/web/src/embedding";

import { bind, type Binding, bindTableOf, seatAt } from "./binding";
import { ChooseTable } from "./ChooseTable";
import { MessagePage } from "./MessagePage";
import { useRoom } from "./useRoom";

/** The web table's own pages, chosen by the room instead of by the URL. */
export function Extension() {
  const [error, setError] = useState<unknown>();
  const [, redraw] = useReducer<number, undefined>((count) => count + 1, 0);
  const room = useRoom(setError);
  const { binding, isGm } = room ?? {};
  const seat = seatAt(binding?.tableId);

  useEffect(() => {
    const listening = new AbortController();
    const onEnterTable = (event: Event) => {
      event.preventDefault();
      if (binding) redraw(undefined);
      else bindTableOf((event as CustomEvent<SavedSeat>).detail).catch(setError);
    };
    // The table goes to `#/` when its seat is given up. Clearing it lets that happen again.
    const onLeaving = () => {
      history.replaceState(null, "", location.pathname + location.search);
      redraw(undefined);
    };
    addEventListener("entertable", onEnterTable, listening);
    addEventListener("hashchange", onLeaving, listening);
    setError(undefined);
    return () => listening.abort();
  }, [binding]);

  return (
    <>
      <ErrorMessage error={error} />
      {binding && isGm && (
        <details class="binding">
          <summary>This room's table</summary>
          <p>The table and its story stay on the service, and you can bind it again.</p>
          <button class="small" onClick={() => void bind(null).catch(setError)}>
            Unbind it
          </button>
          {seat && (
            <>
              <p>
                Removing a seat ends the room's invitation. Renew it once they have left the room.
              </p>
              <button class="small" onClick={() => void bindTableOf(seat).catch(setError)}>
                Renew the invitation
              </button>
            </>
          )}
        </details>
      )}
      {binding && <Bound key={binding.tableId} {...binding} />}
      {room && !binding && isGm && <ChooseTable onError={setError} />}
      {room && !binding && !isGm && <MessagePage>The GM has not yet chosen a table.</MessagePage>}
    </>
  );
}

function Bound({ game, tableId, joinCode }: Binding) {
  const saved = seatAt(tableId);
  if (saved) return <TablePage key={saved.seatId} saved={saved} />;
  return <Join key={joinCode} game={game} tableId={tableId} code={joinCode} />;
}
