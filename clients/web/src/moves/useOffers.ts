/** Full entries of `legal_actions`, fetched when they are needed. */

import type { LegalActionList, Seat } from "@theurgy/client";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { useRetry } from "../connection/state";
import { hasStatus } from "../service";
import { type LoadOffers, useTable } from "../table/context";
import type { Subject } from "./brief";

const keyOf = (action: string, subject?: Subject) =>
  [action, subject?.subjectId, subject?.subjectKind].join();

/** For one version of the table. Buttons and forms that ask the same thing share one request. */
export function offerLoader(seat: Seat): LoadOffers {
  const requests = new Map<string, Promise<LegalActionList>>();
  return (action, subject) => {
    const key = keyOf(action, subject);
    const request = requests.get(key) ?? seat.legalActions(action, subject);
    requests.set(key, request);
    request.catch((error: unknown) => hasStatus(error, 413) || requests.delete(key));
    return request;
  };
}

interface Result {
  key: string;
  /** The table's version when it was asked for. */
  askedAt: number;
  list?: LegalActionList;
  error?: unknown;
}

/**
 * An action's entries, fetched again when the table changes, one request at a time. The last ones
 * stay until the next come.
 */
export function useOffers(action: string, subject?: Subject, wanted = true) {
  const { table, loadOffers } = useTable();
  const key = keyOf(action, subject);
  const [result, setResult] = useState<Result>();
  const isLoading = useRef(false);
  const held = result?.key === key ? result : undefined;
  const load = () => {
    if (!wanted || isLoading.current) return;
    isLoading.current = true;
    const settle = (outcome: Partial<Result>) => {
      isLoading.current = false;
      setResult({ key, askedAt: table.version, list: held?.list, ...outcome });
    };
    loadOffers(action, subject).then(
      (list) => settle({ list }),
      (error: unknown) => settle({ error }),
    );
  };
  useLayoutEffect(() => {
    if (held?.askedAt !== table.version) load();
  }, [key, wanted, table.version, result]);
  useRetry(wanted ? held?.error : undefined, load);
  return {
    offers: held?.list?.legal_actions,
    error: held?.error,
    retry: load,
    version: held?.list?.version,
  };
}
