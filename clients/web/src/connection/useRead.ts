import { isTransient } from "@theurgy/client";
import { useEffect, useState } from "preact/hooks";

import { useRetry } from "./state";

/** A read's result, fetched again when `inputs` change, and after a failure that may pass. */
export function useRead<Value>(
  read: (options: { signal: AbortSignal }) => Promise<Value> | undefined,
  inputs: unknown[],
): { value?: Value; error?: unknown } {
  const [result, setResult] = useState<{ value?: Value; error?: unknown }>({});
  const [retries, setRetries] = useState(0);
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    Promise.resolve(read({ signal })).then(
      (value) => signal.aborted || setResult({ value }),
      (error: unknown) =>
        signal.aborted ||
        setResult((last) => ({ error, value: isTransient(error) ? last.value : undefined })),
    );
    return () => controller.abort();
  }, [...inputs, retries]);
  useRetry(result.error, () => setRetries((count) => count + 1));
  return result;
}
