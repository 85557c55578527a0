import { listed } from "../format";
import { useTable } from "../table/context";
import type { Lapse, Shown } from "./pinning";
import { itemsOf } from "./values";

const MOST_CAUSES = 3;

interface Props {
  lapse: Lapse;
  /** The last version of the table at which the form held. */
  since?: number;
  onChoose?: (shown: Shown) => void;
}

/** Tells the player that a form no longer holds, and what changed. It changes only when they ask. */
export function Lapsed({ lapse, since = Infinity, onChoose }: Props) {
  const { fields, overwritten, nearest } = lapse;
  const labels = fields.map(({ name, label, choices, many, kind }) => {
    const now = choices || kind === "group" ? undefined : overwritten?.[name];
    return now ? `“${label}” (now “${many ? itemsOf(now).join(", ") : now}”)` : `“${label}”`;
  });
  const causes = useTable()
    .events.filter(({ version, silent, speech_id }) => version > since && !silent && !speech_id)
    .slice(0, MOST_CAUSES);
  return (
    <div class="prompt" role="status">
      <p>
        {nearest
          ? `The table has changed, and this no longer holds${labels.length ? `: check ${listed(labels)}` : ""}.`
          : "The table has moved on, and this move is not open now."}
      </p>
      <ul class="lines" aria-label="What changed">
        {causes.map(({ id, headline }) => (
          <li key={id}>{headline}</li>
        ))}
      </ul>
      {nearest && (
        <button type="button" onClick={() => onChoose?.(nearest)}>
          Choose again
        </button>
      )}
    </div>
  );
}
