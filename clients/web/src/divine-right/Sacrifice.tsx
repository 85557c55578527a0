import type { Schemas } from "@theurgy/client";
import { useId, useLayoutEffect, useState } from "preact/hooks";

import { Fields } from "../moves/Field";
import type { OddsPreview as AnyOddsPreview } from "../moves/MoveForm";
import { MoveButton } from "../moves/Moves";
import { moveOf } from "../moves/offers";
import { useOffers } from "../moves/useOffers";
import type { Values } from "../moves/values";
import { withLabels } from "../moves/labels";
import { useTable } from "../table/context";
import { useOdds } from "../table/useOdds";
import { nameIn, percent, humanize } from "../format";

type SizeOdds = Schemas["DivineRightSizeOdds"];

function useSizes(wanted = true): SizeOdds[] {
  const { seat } = useTable<"divine-right">();
  const odds = useOdds(wanted, (options) =>
    wanted ? seat.odds("sacrifice", {}, options) : undefined,
  );
  return odds?.sizes ?? [];
}

/** The odds of each size, for all to see. Whoever can roll picks one here. */
export function Sacrifice() {
  const { table } = useTable<"divine-right">();
  const sizes = useSizes();
  const group = useId();
  const [values, setValues] = useState<Values>({});
  const canRoll = table.legal_actions.some(({ action }) => action === "roll-sacrifice");
  const { offers } = useOffers("roll-sacrifice", undefined, canRoll);
  const offer = canRoll ? offers?.[0] : undefined;
  const input = (name: string) => offer?.inputs.find((each) => each.name === name);
  const who = offer ? moveOf(offer).subjects : {};
  const offered = table.offers.find((each) => each.character_id === who.character_id)?.size;
  const size = offered ?? (values.size as string | undefined) ?? sizes[0]?.size ?? "";
  // What was chosen is for one roll.
  useLayoutEffect(() => setValues({}), [who.character_id]);
  const secrecy = input("secret");
  const name = nameIn(table.characters, who.character_id as string);
  return (
    <section class="sacrifice" aria-label="Sacrifice">
      <h2>{offer ? `What will ${name} give up?` : "The odds of a sacrifice"}</h2>
      <div class="sizes" role={offer && "radiogroup"} aria-label={offer && "Size"}>
        {sizes.map((odds) =>
          offer ? (
            <label key={odds.size} class="size">
              <input
                type="radio"
                name={group}
                checked={odds.size === size}
                disabled={!!offered && odds.size !== offered}
                onChange={() => setValues({ ...values, size: odds.size })}
              />
              <Chances odds={odds} />
            </label>
          ) : (
            <div key={odds.size} class="size">
              <Chances odds={odds} />
            </div>
          ),
        )}
      </div>
      {offer && (
        <div class="moves">
          <MoveButton
            action="roll-sacrifice"
            on={{ ...who, size, ...(secrecy && { secret: values.secret === true }) }}
            label="Roll the die"
            look="main"
          />
          <MoveButton action="offer-sacrifice" on={{ ...who, size }} label="Offer it first" />
          {offered && <small>To roll another size, first take back the offer.</small>}
          {!secrecy && values.secret && <p role="status">This roll can no longer be secret.</p>}
          {secrecy && (
            <Fields
              inputs={[withLabels("roll-sacrifice", secrecy)]}
              values={values}
              onChange={setValues}
            />
          )}
        </div>
      )}
    </section>
  );
}

function Chances({ odds }: { odds: SizeOdds }) {
  const results = odds.results.filter(({ faces }) => faces > 0);
  return (
    <>
      <span class="size-name">
        <b>{humanize(odds.size)}</b> <span>−{odds.points}</span>
      </span>
      <span class="faces" aria-hidden="true">
        {results.flatMap(({ result, faces }) =>
          Array.from({ length: faces }, (_, nth) => (
            <i key={result + String(nth)} class={result} />
          )),
        )}
      </span>
      <span class="chances">
        {results.map(({ result, probability }) => (
          <span key={result}>
            <i class={result} /> {result === "none" ? "No loss" : humanize(result)}{" "}
            <b>{percent(probability)}</b>{" "}
          </span>
        ))}
      </span>
      {!!odds.final_scene_probability && (
        <small>
          {odds.final_scene_probability === 1
            ? "Opens"
            : `${percent(odds.final_scene_probability)} to open`}{" "}
          the Final Scene
        </small>
      )}
    </>
  );
}

export const OddsPreview: AnyOddsPreview = ({ action, body }) => {
  const odds = useSizes(action.endsWith("-sacrifice")).find(({ size }) => size === body.size);
  return odds ? (
    <div class="size forecast">
      <Chances odds={odds} />
    </div>
  ) : null;
};
