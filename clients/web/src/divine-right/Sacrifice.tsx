import type { FormValues, Schemas } from "@theurgy/client";
import { useId } from "preact/hooks";

import { useMove } from "../connection/state";
import { Fields } from "../moves/Field";
import { MoveButton } from "../moves/Moves";
import { nameOf, targetOf } from "../moves/offers";
import { useOffers } from "../moves/useOffers";
import type { FormContext } from "../moves/useOpenForm";
import type { FormState } from "../moves/values";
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
  const { table, session } = useTable<"divine-right">();
  const sizes = useSizes();
  const group = useId();
  const canRoll = table.legal_actions.some(({ action }) => action === "roll-sacrifice");
  const { offers } = useOffers("roll-sacrifice", undefined, canRoll);
  const offer = canRoll ? offers?.[0] : undefined;
  const input = (name: string) => offer?.inputs.find((each) => each.name === name);
  const who = offer ? targetOf(offer).subjects : {};
  // It is the same move as the bar's and the menu's, with the same values.
  const move = useMove<FormContext>(
    nameOf({ action: "roll-sacrifice", subjects: who }),
    session.moves,
  );
  const { values = {} } = move;
  const setValues = (next: FormValues) => move.edit(next, { isOnBoard: true });
  const offered = table.offers.find((each) => each.character_id === who.character_id)?.size;
  const allowed = offered ? [offered] : (input("size")?.choices?.map(({ value }) => value) ?? []);
  const size = offered ?? values.size ?? allowed[0] ?? "";
  const secrecy = input("secret");
  const name = nameIn(table.characters, who.character_id);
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
                disabled={!allowed.includes(odds.size)}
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
      {offer && !allowed.includes(size) && (
        <p role="status">
          The rules no longer allow a {humanize(size)} sacrifice. Choose another size.
        </p>
      )}
      {offer && allowed.includes(size) && (
        <div class="moves">
          <MoveButton
            action="roll-sacrifice"
            on={who}
            filledIn={{ ...values, size }}
            label="Roll the die"
            look="main"
          />
          <MoveButton action="offer-sacrifice" on={{ ...who, size }} label="Offer it first" />
          {offered && <small>To roll another size, first take back the offer.</small>}
          {!secrecy && values.secret === "true" && (
            <p role="status">This roll can no longer be secret.</p>
          )}
          {secrecy && <Fields inputs={[secrecy]} values={values} onChange={setValues} />}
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

export function OddsPreview({ action, values }: FormState) {
  const odds = useSizes(action.endsWith("-sacrifice")).find(({ size }) => size === values.size);
  return odds ? (
    <div class="size forecast">
      <Chances odds={odds} />
    </div>
  ) : null;
}

/** Until someone has made one. */
export function FirstRoll() {
  const { table } = useTable<"divine-right">();
  const ids = table.legal_actions.find(({ action }) => action === "roll-sacrifice")?.subject_ids;
  const character_id = ids?.[0];
  if (!character_id || table.total_history.length) return null;
  const label = `Try a sacrifice as ${nameIn(table.characters, character_id)}`;
  return <MoveButton action="roll-sacrifice" on={{ character_id }} label={label} look="main" />;
}
