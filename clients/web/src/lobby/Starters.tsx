import type { Game, Starter } from "@theurgy/client";

import { ErrorMessage } from "../components/ErrorMessage";
import { useRead } from "../connection/useRead";
import { service } from "../service";

export function useStarters(game: Game): { starters?: Starter[]; error?: unknown } {
  const { value, error } = useRead((options) => service().starters(game, options), [game]);
  return { starters: value, error };
}

/** A button for each of a game's starters. */
export function Starters({ game, onChoose }: { game: Game; onChoose: (one: Starter) => void }) {
  const { starters = [], error } = useStarters(game);
  return (
    <div class="starters">
      <p>Or start at once, with a ready cast:</p>
      {starters.map((starter) => (
        <button key={starter.id} class="small" onClick={() => onChoose(starter)}>
          {starter.name}
        </button>
      ))}
      <ErrorMessage error={error} />
    </div>
  );
}
