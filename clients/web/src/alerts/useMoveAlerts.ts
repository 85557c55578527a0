import type { Schemas, Table } from "@theurgy/client";
import { useEffect, useRef, useState } from "preact/hooks";

import { listed } from "../format";
import { service } from "../service";
import type { TableSession } from "../table/TableSession";
import { notify } from "./notifications";

type Move = Schemas["Waiting"];

const MARKED_ICON = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><circle cx="16" cy="16" r="16" fill="#d23b2a"/><path d="M16 3l3 10 10 3-10 3-3 10-3-10-10-3 10-3z" fill="#fff"/></svg>',
)}`;

const keyOf = ({ action, subject_id = "" }: Move) => `${action} ${subject_id}`;

/** Marks the tab while it is this seat's move, and raises a notification for each new one. */
export function useMoveAlerts(session: TableSession, table: Table): void {
  const version = session.events.findLast(({ silent }) => !silent)?.version ?? 0;
  const isBehind = session.status === "polling" && version > table.version;
  const moves = useMoves(session, table, isBehind ? version : undefined);
  const isMine = moves.length > 0;

  const title = `${isMine ? "Your move · " : isBehind ? "New moves · " : ""}${table.name} · Theurgy`;
  useEffect(() => {
    document.title = title;
    return () => (document.title = "Theurgy");
  }, [title]);

  useEffect(() => {
    const icon = document.querySelector<HTMLLinkElement>("link[rel=icon]");
    if (!icon || !isMine) return;
    const usual = icon.href;
    icon.href = MARKED_ICON;
    return () => (icon.href = usual);
  }, [isMine]);

  const known = useRef(moves.map(keyOf));
  const shown = useRef<Notification>();
  useEffect(() => {
    const begun = moves.filter((move) => !known.current.includes(keyOf(move)));
    known.current = moves.map(keyOf);
    if (begun.length || !isMine) shown.current?.close();
    if (!begun.length) return;
    const body = `Your move ${listed(begun.map(({ reason }) => reason))}`;
    shown.current = notify(table.name, body, `${table.table_id} ${table.you.id}`);
  }, [moves.map(keyOf).join()]);
}

/** A tab with no stream has an old view, so it asks for the table's summary at each new version. */
function useMoves(session: TableSession, table: Table, newerVersion?: number): Move[] {
  const [summary, setSummary] = useState<Schemas["TableSummary"]>();
  useEffect(() => {
    if (!newerVersion) return;
    const controller = new AbortController();
    service()
      .summaries([session.seat.credentials], { signal: controller.signal })
      .then(([row]) => setSummary(row))
      .catch(() => undefined);
    return () => controller.abort();
  }, [newerVersion]);
  if (summary?.moves && (summary.version ?? 0) > table.version) return summary.moves;
  return table.waiting_on.filter(({ seat_id }) => seat_id === table.you.id);
}
