/** Browser storage, with memory behind it for a browser that blocks storage or has filled it. */

import type { OutboxStorage } from "@theurgy/client";
import { useState } from "preact/hooks";

import { isEmbedded } from "./isEmbedded";

type StorageArea = "localStorage" | "sessionStorage";

const PREFIX = isEmbedded ? "theurgy embedded" : "theurgy";

const unsaved = new Map<string, unknown>();

export function load(area: StorageArea, key: string): unknown {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(window[area].getItem(`${PREFIX} ${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function save(area: StorageArea, key: string, value: unknown): void {
  try {
    if (value === undefined) window[area].removeItem(`${PREFIX} ${key}`);
    else window[area].setItem(`${PREFIX} ${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/** State that outlasts a reload of this tab. */
export function useSessionState<T extends object>(key: string) {
  const [value, setValue] = useState(() => load("sessionStorage", key) as T | undefined);
  const keep = (next: T | undefined) => {
    save("sessionStorage", key, next);
    setValue(next);
  };
  return [value, keep] as const;
}

/** This tab's storage for one seat's drafts. */
export function draftStorage(owner: string): OutboxStorage {
  return {
    getItem: () => (load("sessionStorage", `drafts ${owner}`) as string | undefined) ?? null,
    setItem: (_, text) => save("sessionStorage", `drafts ${owner}`, text),
    removeItem: () => save("sessionStorage", `drafts ${owner}`, undefined),
  };
}
