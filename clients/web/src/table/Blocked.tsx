import type { FormValues } from "@theurgy/client";

import { useTable } from "./context";

/** Why moves on a thing have no button. With `actions`, only the reasons that concern those. */
export function Blocked({ on = {}, actions }: { on?: FormValues; actions?: string[] }) {
  const { table } = useTable();
  if (table.you.role === "spectator") return null;
  const blocks = table.blocked_actions?.filter(
    ({ input, ids, actions: blocked }) =>
      (input ? ids?.includes(on[input] ?? "") : !Object.keys(on).length) &&
      (!actions || blocked.some((each) => actions.includes(each))),
  );
  return (
    <>
      {[...new Set(blocks?.map(({ reason }) => reason))].map((reason) => (
        <p key={reason} class="blocked">
          {reason}
        </p>
      ))}
    </>
  );
}
