import type { Table, TableEvent } from "@theurgy/client";
import { useEffect, useState } from "preact/hooks";

import { MoveButton } from "../moves/Moves";
import { useTable } from "../table/context";

/** The buttons of one version of the table share one request. */
const requests = new WeakMap<Table, Promise<Set<string>>>();

/** The brief view lists each Hero's last few rolls, so the service is asked about older ones. */
export function MarkButton({ event }: { event: TableEvent }) {
  const { table, seat, connected } = useTable<"enemy-gods">();
  const [isMarkable, setMarkable] = useState(false);
  const roll_id = event.roll?.id ?? "";
  const listed = table.legal_actions.find(({ action }) => action === "mark-moment")?.other_ids;
  const isListed = listed?.includes(roll_id) ?? false;
  const isInDoubt =
    listed !== undefined &&
    !isListed &&
    "moment_value" in event &&
    !table.heroes.some(({ moments }) => moments.some((each) => each.roll_id === roll_id));
  useEffect(() => {
    if (!isInDoubt) {
      setMarkable(isListed);
      return undefined;
    }
    let isCurrent = true;
    const request =
      requests.get(table) ?? seat.markableRolls().then(({ roll_ids }) => new Set(roll_ids));
    requests.set(table, request);
    // If the service cannot say, the button shows, and its form gives the error and a retry.
    void request
      .then(
        (ids) => ids.has(roll_id),
        () => (requests.delete(table), true),
      )
      .then((answer) => isCurrent && setMarkable(answer));
    return () => (isCurrent = false);
  }, [isListed, isInDoubt && table.version, connected]);
  if (!isListed && !(isInDoubt && isMarkable)) return null;
  return <MoveButton action="mark-moment" on={{ roll_id }} look="small" />;
}
