import type { FormValues } from "@theurgy/client";

/** What the talk box holds beyond a line that was sent. It keeps its speaker and hearers. */
export function afterSpeech(values: FormValues, { text: said = "" }: FormValues): FormValues {
  const { text = "" } = values;
  return text.startsWith(said) ? { ...values, text: text.slice(said.length).trimStart() } : values;
}
