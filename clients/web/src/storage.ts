/** Browser storage, with memory behind it for a browser that blocks storage or has filled it. */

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

type Update<T> = T | undefined | ((now: T | undefined) => T | undefined);

/** State that outlasts a reload of this tab. After `unstore`, it lasts only until then. */
export function useSessionState<T extends object>(
  key: string,
): [value: T | undefined, keep: (update: Update<T>) => void, unstore: () => void] {
  const stored = () => load("sessionStorage", key) as T | undefined;
  const [value, setValue] = useState(stored);
  const keep = (update: Update<T>) => {
    const next = typeof update === "function" ? update(stored()) : update;
    save("sessionStorage", key, next);
    setValue(next);
  };
  return [value, keep, () => save("sessionStorage", key, undefined)];
}
