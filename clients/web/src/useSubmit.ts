import { UnreachableError } from "@theurgy/client";
import { useRef, useState } from "preact/hooks";

/** A request that got no answer, and so may have been applied. */
export interface Unanswered {
  request: string;
  key: string | undefined;
}

export interface Failure {
  error: unknown;
  unanswered?: Unanswered;
}

export function failureOf(error: unknown, request: unknown): Failure {
  if (!(error instanceof UnreachableError)) return { error };
  return { error, unanswered: { request: JSON.stringify(request), key: error.idempotencyKey } };
}

/** Sends one request at a time. One that got no answer is sent again under the same key. */
export function useSubmit(earlier?: Failure) {
  const [failure, setFailure] = useState(earlier);
  const [busy, setBusy] = useState(false);
  const sending = useRef(false);

  function attempt(
    request: unknown,
    send: (options: { idempotencyKey?: string }) => Promise<void>,
  ) {
    if (sending.current) return;
    sending.current = true;
    setBusy(true);
    const isRepeat = failure?.unanswered?.request === JSON.stringify(request);
    send({ idempotencyKey: isRepeat ? failure.unanswered?.key : undefined })
      .then(() => setFailure(undefined))
      .catch((error: unknown) => setFailure(failureOf(error, request)))
      .finally(() => {
        sending.current = false;
        setBusy(false);
      });
  }

  return { attempt, busy, error: failure?.error };
}
