import type { LegalAction } from "@theurgy/client";

import { useTable } from "../table/context";
import { subjectsIn } from "../table/subjects";
import { Choices } from "./Choices";

interface Props {
  entry: LegalAction;
  value: string;
  onChange: (subjectId: string) => void;
}

/** For a move with too many ways to list: its entries are then fetched for one subject. */
export function ChooseSubject({ entry, value, onChange }: Props) {
  const ids = new Set(entry.subject_ids);
  const choices = subjectsIn(useTable().table)
    .filter(({ id }) => ids.has(id))
    .map(({ id, name }) => ({ value: id, label: name }));
  return (
    <Choices
      input={{
        name: "subject",
        label: "Who or where",
        kind: "choice",
        required: true,
        many: false,
        choices,
      }}
      value={value}
      onChange={(id) => onChange(id as string)}
    />
  );
}
