/** The key that a service may want before it opens a table, for a form that opens one. */

import { type FormValues, plainText, ProblemError } from "@theurgy/client";
import { useState } from "preact/hooks";

import { Fields } from "../moves/Field";
import { load, save } from "../storage";
import { line } from "./inputs";

const STORED_AS = "create key";
/** The operator's own key can do more, and is never stored. */
const CREATE_KEY = /^create_[\da-f]+$/i;
const REFUSALS = ["api_key_required", "operator_only"];
const KEY = line(
  "key",
  "Operator's key or create key",
  "This service asks for one before it opens a table. This browser remembers a create key.",
);

export function useCreateKey() {
  const [remembered, setRemembered] = useState(
    load("localStorage", STORED_AS) as string | undefined,
  );
  const [typed, setTyped] = useState<FormValues>();

  function remember(key: string | undefined) {
    save("localStorage", STORED_AS, key);
    setRemembered(key);
  }

  async function withKey<T>(open: (key: string | undefined) => Promise<T>): Promise<T> {
    const key = typed?.key ? plainText(typed.key).trim() : remembered;
    try {
      const opened = await open(key);
      if (key && CREATE_KEY.test(key)) remember(key);
      return opened;
    } catch (error) {
      if (error instanceof ProblemError && REFUSALS.includes(error.code)) {
        if (key === load("localStorage", STORED_AS)) remember(undefined);
        setRemembered(undefined);
        setTyped((now) => now ?? {});
      }
      throw error;
    }
  }

  const keyField = typed ? (
    <Fields inputs={[KEY]} values={typed} onChange={setTyped} />
  ) : (
    remembered && (
      <p>
        This browser remembers your create key.{" "}
        <button type="button" class="small" onClick={() => remember(undefined)}>
          Forget it
        </button>
      </p>
    )
  );
  return { keyField, withKey };
}
