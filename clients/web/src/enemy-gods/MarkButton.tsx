import type { Table, TableEvent } from "@theurgy/client";
import { useRef } from "preact/hooks";

import { useRead } from "../connection/useRead";
import { MoveButton } from "../moves/Moves";
import { useTable } from "../table/context";

/** The buttons of one version of the table share one request. */
const requests = new WeakMap<Table, Promise<Set<string>>>();

/** The brief view lists each Hero's last few rolls, so the service is asked about older ones. */
export function MarkButton({ event }: { event: TableEvent }) {
  const { table, seat } = useTable<"enemy-gods">();
  const roll_id = event.roll?.id ?? "";
  const listed = table.legal_actions.find(({ action }) => action === "mark-moment")?.other_ids;
  const isListed = listed?.includes(roll_id) ?? false;
  const isInDoubt =
    listed !== undefined &&
    !isListed &&
    "moment_value" in event &&
    !table.heroes.some(({ moments }) => moments.some((each) => each.roll_id === roll_id));
  const { value: markable } = useRead(() => {
    if (!isInDoubt) return undefined;
    const request =
      requests.get(table) ?? seat.markableRolls().then(({ roll_ids }) => new Set(roll_ids));
    requests.set(table, request);
    request.catch(() => requests.delete(table));
    return request;
  }, [isInDoubt && table.version]);
  // A roll that has just left the brief view's list keeps its button until the service has said.
  const wasListed = useRef(false);
  wasListed.current = isListed || (wasListed.current && !markable);
  const isMarkable = markable?.has(roll_id) ?? wasListed.current;
  if (!isListed && !(isInDoubt && isMarkable)) return null;
  return <MoveButton action="mark-moment" on={{ roll_id }} isUnlisted look="small" />;
}
