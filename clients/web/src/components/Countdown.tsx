import { useEffect, useState } from "preact/hooks";

export function Countdown({ to }: { to: string | undefined }) {
  const [now, setNow] = useState(Date.now());
  useEffect(() => {
    const timer = to ? setInterval(() => setNow(Date.now()), 1000) : undefined;
    return () => clearInterval(timer);
  }, [to]);
  if (!to) return null;
  const left = Math.max(0, Math.ceil((Date.parse(to) - now) / 1000));
  const clock = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  return (
    <span class="tag" role="timer">
      {left < 3600 ? `Closes in ${clock}` : `Closes ${new Date(to).toLocaleString()}`}
    </span>
  );
}
