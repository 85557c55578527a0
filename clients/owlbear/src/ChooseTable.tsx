import {
  Claim,
  type Credentials,
  Fields,
  Form,
  type FormValues,
  type Game,
  GAMES,
  line,
  NewTable,
  parseLink,
  savedSeats,
  SERVICE_URL,
  type Starter,
  Starters,
  useState,
  useSubmit,
} from "@theurgy/web/src/embedding";

import { bind, bindTableOf } from "./binding";
import { MessagePage } from "./MessagePage";

const LINK = line("link", "Link", "A join link, or a seat link to bring your seat here too.");

/** For the GM of a room with no table: open one, or bind one that exists. */
export function ChooseTable({ onError }: { onError: (error: unknown) => void }) {
  const [opening, setOpening] = useState<{ game: Game; starter?: Starter }>();
  const [claimed, setClaimed] = useState<Credentials>();
  const [values, onChange] = useState<FormValues>({});
  const state = useSubmit();

  const follow = () =>
    state.attempt(async () => {
      const { url, game, tableId, token, joinCode } = parseLink(values.link ?? "");
      if (url !== SERVICE_URL) {
        throw new Error(`This extension plays only at the tables of ${SERVICE_URL}.`);
      }
      if (token === undefined) await bind({ game, tableId, joinCode });
      else setClaimed({ game, tableId, token });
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
