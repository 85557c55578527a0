import type { ActionInput, Schemas } from "./types.js";

/** The one value that a required input can take, if it has no other. */
export function onlyChoice(input: ActionInput): Schemas["Choice"] | undefined {
  return input.required && !input.many && input.choices?.length === 1
    ? input.choices[0]
    : undefined;
}

/** The inputs left for a person to fill in. The service picks ids, and asks when it needs faces. */
export function inputsToAsk(inputs: ActionInput[], pins: object = {}): ActionInput[] {
  return inputs.filter(
    (input) =>
      !(
        input.name in pins ||
        input.kind === "id" ||
        input.pinned ||
        input.fixed ||
        onlyChoice(input)
      ) &&
      (input.name !== "faces" || input.required),
  );
}
