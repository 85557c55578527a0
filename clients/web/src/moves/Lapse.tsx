import { listed } from "../format";
import { withLabels } from "./labels";
import type { Followed, Shown } from "./pinning";

interface Props {
  action: string;
  lapse: NonNullable<Followed["lapse"]>;
  onChoose: (shown: Shown) => void;
}

/** Tells the player that a form no longer holds. It changes only when they ask. */
export function Lapse({ action, lapse, onChoose }: Props) {
  const { fields, overwritten, nearest } = lapse;
  const labels = fields.map((each) => {
    const now = each.choices ? undefined : overwritten?.[each.name];
    const present = typeof now === "string" && now ? ` (now “${now}”)` : "";
    return `“${withLabels(action, each).label}”${present}`;
  });
  return (
    <div class="prompt" role="status" ref={scrollTo}>
      {nearest ? (
        <>
          <p>
            The table has changed, and this no longer holds
            {labels.length > 0 && `: check ${listed(labels)}`}.
          </p>
          <button type="button" onClick={() => onChoose(nearest)}>
            Choose again
          </button>
        </>
      ) : (
        "The table has moved on, and this move is not open now. What you wrote is kept here."
      )}
    </div>
  );
}

function scrollTo(element: HTMLElement | null) {
  element?.scrollIntoView({ block: "nearest" });
}
