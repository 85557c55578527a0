import {
  Fields,
  Form,
  type FormValues,
  type Game,
  GAMES,
  line,
  NewTable,
  pastedRoute,
  type Route,
  savedSeats,
  SEAT_LINKS,
  type Starter,
  Starters,
  UseLink,
  useState,
  useSubmit,
} from "@theurgy/web/src/embedding";

import { bind, bindTableOf } from "./binding";
import { MessagePage } from "./MessagePage";

const LINK = line("link", "Link", "A join link, or a seat link to bring your seat here too.");

/** For the GM of a room with no table: open one, or bind one that exists. */
export function ChooseTable({ onError }: { onError: (error: unknown) => void }) {
  const [opening, setOpening] = useState<{ game: Game; starter?: Starter }>();
  const [claimed, setClaimed] = useState<Route>();
  const [values, onChange] = useState<FormValues>({});
  const state = useSubmit();

  const follow = () =>
    state.attempt(async () => {
      const route = pastedRoute(values.link ?? "");
      const { page, game, tableId, last } = route;
      if (page in SEAT_LINKS) setClaimed(route);
      else await bind({ game, tableId, joinCode: page === "join" ? last : "" });
    });

  if (claimed) return <UseLink {...claimed} />;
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
