import type { Die, Roll } from "@theurgy/client";

import { successes } from "../format";

const MOST_SHOWN = 60;

/** Where each face has its pips, on a three-by-three grid read left to right. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export function Dice({ roll }: { roll: Roll }) {
  const counts = roll.successes !== undefined;
  const shown = roll.dice.slice(0, MOST_SHOWN);
  const faces = shown.map((die) => (counts && die.kept ? `${die.value} (success)` : die.value));
  return (
    <div class="roll">
      <span class="dice" role="img" aria-label={`Dice: ${faces.join(", ") || "none"}`}>
        {shown.map((die, index) => (
          <Face
            key={index}
            die={die}
            mark={!counts ? "" : die.kept ? "success" : "miss"}
            nth={index}
          />
        ))}
      </span>
      {roll.dice.length > MOST_SHOWN && <span>and {roll.dice.length - MOST_SHOWN} more</span>}
      {roll.successes !== undefined && <b class="tally">{successes(roll.successes)}</b>}
    </div>
  );
}

function Face({ die, mark, nth }: { die: Die; mark: string; nth: number }) {
  const pips = die.sides === 6 ? PIPS[die.value - 1] : undefined;
  const style = { "--nth": Math.min(nth, 12) };
  if (!pips) {
    return (
      <svg class={`die many-sided ${mark}`} viewBox="0 0 40 40" style={style} aria-hidden="true">
        <path class="body" d="M20 1l17 9.5v19L20 39 3 29.5v-19z" />
        <path
          class="facets"
          d="M20 6L7 29h26zM20 1v5M3 29.5L7 29l13 10 13-10 4 .5M3 10.5L20 6l17 4.5L33 29M3 10.5L7 29"
        />
        <text x="20" y="25.5">
          {die.value}
        </text>
      </svg>
    );
  }
  return (
    <svg class={`die ${mark}`} viewBox="0 0 40 40" style={style} aria-hidden="true">
      <rect class="body" x="2" y="2" width="36" height="36" rx="8" />
      {pips.map((at) => (
        <circle key={at} cx={11 + (at % 3) * 9} cy={11 + Math.floor(at / 3) * 9} r="3.3" />
      ))}
    </svg>
  );
}
