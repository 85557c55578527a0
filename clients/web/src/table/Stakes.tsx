import { type LegalAction, termsOf } from "@theurgy/client";

import * as divineRight from "../divine-right/Judged";
import * as enemyGods from "../enemy-gods/Judged";
import { useTable } from "./context";

export interface FormState {
  action: string;
  body: Record<string, unknown>;
}

/** What a form says before its fields: what is being judged, the price, and the consequences. */
export function Stakes({ offer, body }: { offer: LegalAction; body: FormState["body"] }) {
  const { Judged } = useTable().table.game === "enemy-gods" ? enemyGods : divineRight;
  const { action, price } = offer;
  const terms = termsOf(offer);
  const spent = Number(price?.plus_input && body[price.plus_input]);
  return (
    <>
      <Judged action={action} body={body} />
      {terms.length > 0 && (
        <div class="terms" role="note" aria-label="Before you do">
          {terms.map((words, nth) => (
            <p key={words}>
              {words}{" "}
              {nth === 0 && !!price?.amount && spent > 0 && (
                <b aria-live="polite">
                  Spending {spent} costs {price.amount + spent} in all.
                </b>
              )}
            </p>
          ))}
        </div>
      )}
    </>
  );
}
