import type { Credentials, Game, Starter } from "@theurgy/client";
import { GAMES, isGame } from "@theurgy/web/src/games";
import { Claim } from "@theurgy/web/src/lobby/Claim";
import { Form } from "@theurgy/web/src/lobby/Form";
import { line } from "@theurgy/web/src/lobby/inputs";
import { NewTable } from "@theurgy/web/src/lobby/NewTable";
import { Starters } from "@theurgy/web/src/lobby/Starters";
import { Fields } from "@theurgy/web/src/moves/Field";
import type { Values } from "@theurgy/web/src/moves/values";
import { savedSeats } from "@theurgy/web/src/savedSeats";
import { useSubmit } from "@theurgy/web/src/useSubmit";
import { useState } from "preact/hooks";

import { bind, bindTableOf } from "./binding";
import { MessagePage } from "./MessagePage";

const LINK = line("link", "Link", "A join link, or a seat link to bring your seat here too.");

/** For the GM of a room with no table: open one, or bind one that exists. */
export function ChooseTable({ onError }: { onError: (error: unknown) => void }) {
  const [opening, setOpening] = useState<{ game: Game; starter?: Starter }>();
  const [claimed, setClaimed] = useState<Credentials>();
  const [values, onChange] = useState<Values>({});
  const state = useSubmit();

  const follow = () =>
    state.attempt(values, async () => {
      const parts = /(\S*)\/#\/(join|claim)\/([\w-]+)\/(\w+)\/([\w.-]*[\w-])/;
      const [, address, page, game, tableId = "", last = ""] =
        parts.exec(values.link as string) ?? [];
      if (!isGame(game)) throw new Error("This is not a table's join link or seat link.");
      if (!address?.endsWith(location.origin)) {
        throw new Error(`This extension plays only at the tables of ${location.origin}.`);
      }
      if (page === "claim") setClaimed({ game, tableId, token: last });
      else await bind({ game, tableId, joinCode: last });
    });

  if (claimed) return <Claim {...claimed} />;
  return (
    <MessagePage>
      <h2>Choose this room's table</h2>
      {(Object.keys(GAMES) as Game[]).map((game) => (
        <section key={game}>
          <button class="main" onClick={() => setOpening({ game })}>
            Play {GAMES[game].title}
          </button>
          <Starters game={game} onChoose={(starter) => setOpening({ game, starter })} />
        </section>
      ))}
      <div class="moves">
        {savedSeats().map((seat) => (
          <button key={seat.tableId} onClick={() => void bindTableOf(seat).catch(onError)}>
            Go back to {seat.tableName ?? GAMES[seat.game].title}
          </button>
        ))}
      </div>
      <Form verb="Bind its table" state={state} onSubmit={follow}>
        <Fields inputs={[LINK]} values={values} onChange={onChange} />
      </Form>
      {opening && <NewTable {...opening} onClose={() => setOpening(undefined)} />}
    </MessagePage>
  );
}
