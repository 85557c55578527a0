import { useTable } from "../table/context";
import { signed } from "../format";

const [WIDTH, HEIGHT, MARGIN] = [300, 96, 16];
const FEWEST_STEPS = 6;
const MOST_LABELLED = 14;

/** The Dilemma Total, and the steps by which it came there. */
export function Total() {
  const { table } = useTable<"divine-right">();
  const { dilemma_total: total, total_history: history } = table;
  if (total === undefined) return null;
  const totals = [
    history[0] ? history[0].total - history[0].change : total,
    ...history.map((each) => each.total),
  ];
  const [low, high] = [Math.min(0, ...totals), Math.max(1, ...totals)];
  const x = (nth: number) => (nth * WIDTH) / Math.max(FEWEST_STEPS, totals.length);
  const y = (value: number) => MARGIN + ((high - value) * (HEIGHT - MARGIN - 4)) / (high - low);
  const steps = totals
    .map((value, nth) => `${nth ? "V" : "M0 "}${y(value)}H${x(nth + 1)}`)
    .join("");
  return (
    <figure class="total">
      <figcaption>
        <b key={total} data-total>
          {total}
        </b>
        <span>
          Dilemma Total{" "}
          {table.dilemma_total !== table.starting_total && (
            <small>from {table.starting_total}</small>
          )}
        </span>
      </figcaption>
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={`The Total over time: ${totals.join(", ")}`}
      >
        <path class="area" d={`${steps}V${y(0)}H0z`} />
        <path class="zero" d={`M0 ${y(0)}H${WIDTH}`} />
        <path class="steps" d={steps} />
        {history.length <= MOST_LABELLED &&
          history.map((move, nth) => (
            <text key={nth} class={move.cause} x={x(nth + 1.5)} y={y(move.total) - 5}>
              {signed(move.change)}
            </text>
          ))}
      </svg>
    </figure>
  );
}
