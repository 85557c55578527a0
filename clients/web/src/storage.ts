/** Browser storage, with memory behind it for a browser that blocks storage or has filled it. */

import { useState } from "preact/hooks";

type StorageArea = "localStorage" | "sessionStorage";

const unsaved = new Map<string, unknown>();

export function load(area: StorageArea, key: string): unknown {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(window[area].getItem(`theurgy ${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function save(area: StorageArea, key: string, value: unknown): void {
  try {
    if (value === undefined) window[area].removeItem(`theurgy ${key}`);
    else window[area].setItem(`theurgy ${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

type Update<T> = T | undefined | ((now: T | undefined) => T | undefined);

/** State that outlasts a reload of this tab. */
export function useSessionState<T extends object>(
  key: string,
): [T | undefined, (update: Update<T>) => void] {
  const stored = () => load("sessionStorage", key) as T | undefined;
  const [value, setValue] = useState(stored);
  const keep = (update: Update<T>) => {
    const next = typeof update === "function" ? update(stored()) : update;
    save("sessionStorage", key, next);
    setValue(next);
  };
  return [value, keep];
}
