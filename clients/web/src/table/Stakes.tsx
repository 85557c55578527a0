import type { FormValues, LegalAction } from "@theurgy/client";

import * as divineRight from "../divine-right/Judged";
import * as enemyGods from "../enemy-gods/Judged";
import { useTable } from "./context";

/** What a form says before its fields: what is being judged, the price, and the consequences. */
export function Stakes({ offer, values }: { offer: LegalAction; values: FormValues }) {
  const { Judged } = useTable().table.game === "enemy-gods" ? enemyGods : divineRight;
  const { action, price, terms = [] } = offer;
  const spent = Number(price?.plus_input && values[price.plus_input]);
  return (
    <>
      <Judged action={action} values={values} />
      {terms.length > 0 && (
        <div class="terms" role="note" aria-label="Before you do">
          {terms.map(({ key, kind, text }) => (
            <p key={key}>
              {text}{" "}
              {kind === "price" && !!price?.amount && spent > 0 && (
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
