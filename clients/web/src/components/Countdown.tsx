import { useEffect, useState } from "preact/hooks";

import { useTable } from "../table/context";

export function Countdown({ to }: { to: string | undefined }) {
  const { seat, table } = useTable();
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = to ? setInterval(() => setTicks((ticks) => ticks + 1), 1000) : undefined;
    return () => clearInterval(timer);
  }, [to]);
  if (!to) return null;
  const closes = Date.parse(to) - (table.clock_offset_seconds ?? 0) * 1000;
  const left = Math.max(0, Math.ceil((closes - seat.now()) / 1000));
  const clock = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  return (
    <span class="tag" role="timer">
      {left < 3600 ? `Closes in ${clock}` : `Closes ${new Date(closes).toLocaleString()}`}
    </span>
  );
}
