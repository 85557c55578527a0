/** Why a request failed, in a player's words. The service's `detail` is written for programmers. */

import { ProblemError, UnreachableError } from "@theurgy/client";

import { humanize } from "../format";
import { fieldLabel } from "../moves/labels";

/** bundle.js fills this in from openapi.yaml. Only these are reworded, so `dark_lord` stays. */
declare const API_NAMES: {
  /** Each action's label, by the prefix of its game's rule ids. */
  actions: Record<"DR" | "EG", Record<string, string>>;
  fields: string[];
};

const FIELDS = new Set(API_NAMES.fields);
const MOVED_ON = "The table has moved on. Look again, then decide.";
const OTHERWISE = "That cannot be done as it stands. Reload the page, and try again.";

/** Failures that have nothing to do with the game, by their code or else their status. */
const PLAIN: Record<string, string> = {
  api_key_required: "Opening a table here needs a valid key. Ask the operator for one.",
  operator_only:
    "Opening a table from this address needs a valid key. Whoever runs this server can make you one, with the command “theurgy keys add”.",
  unknown_id: "That is no longer at the table, or no longer open to this move.",
  damaged_export: "This export is damaged. Download it again from its table.",
  last_token:
    "That would leave a seat with no way in. If the host was handed theirs by the seat that is going, they must first press “Move to another device”.",
  join_code_replaced: "This invitation has been replaced. Ask the host for a new one.",
  token_revoked: "That device has been signed out. Add it again.",
  wrote_too_much: "You have written a great deal today. Wait, or ask the host to move for you.",
  idempotency_key_reused: MOVED_ON,
  401: "This seat is no longer yours here. Ask the host for a link to it.",
  404: "That is not here. The table may have been deleted, or the link cut short.",
  412: MOVED_ON,
  429: "That was too many tries at once. Wait a little, and try again.",
};

/** A sentence with one of these tells a programmer what to send. */
const FOR_PROGRAMMERS =
  /THEURGY_|Idempotency|JSON|\{"|UTF-8|\b(tokens?|ids?|cursor|brief view|operation)\b|\?\w+=|\/docs/;

export function errorText(error: unknown): string {
  if (typeof error === "string") return error;
  if (error instanceof UnreachableError || (error instanceof ProblemError && error.status >= 500)) {
    return "The table cannot be reached. Check your connection and try again: it will not count twice.";
  }
  if (!(error instanceof ProblemError)) return error instanceof Error ? error.message : OTHERWISE;
  const { code, status, errors, rule, message } = error;
  if (code === "unexpected_answer" && status === 413) return "That is too large to send.";
  const plain = PLAIN[code] ?? PLAIN[status];
  if (plain) return plain;
  if (code === "unexpected_answer") return OTHERWISE;
  const lines = errors.map(({ field, detail }) => {
    const name = field.split(".").findLast((part) => Number.isNaN(Number(part))) ?? field;
    const words = inPlayersWords(detail, rule);
    return words && `${fieldLabel(name)}: ${words}`;
  });
  return (errors.length ? lines.join(" ").trim() : inPlayersWords(message, rule)) || OTHERWISE;
}

/** A sentence of the service's that may name actions, fields and settings. */
export function inPlayersWords(detail: string, rule?: string): string {
  const { DR, EG } = API_NAMES.actions;
  const labels = rule?.startsWith("DR") ? { ...EG, ...DR } : { ...DR, ...EG };
  return detail
    .replace(/ \(THEURGY_\w+\)/g, "")
    .replace(/`(\w+)`/g, "$1")
    .replace(
      /(\w+ )?\b([a-z]+(?:-[a-z]+)+)\b/g,
      (all, before: string | undefined, name: string) => {
        const label = labels[name];
        return label ? (before ?? "") + asInSentence(name, label, before) : all;
      },
    )
    .replace(/\b[a-z]+(_[a-z]+)+\b/g, (name) =>
      FIELDS.has(name) ? lowerFirst(humanize(name.replace(/_ids?$/, ""))) : name,
    )
    .split(/(?<=[.?]) /)
    .filter((sentence) => !FOR_PROGRAMMERS.test(sentence))
    .join(" ");
}

/** "Make one with roll-off" names a button, "have the GM roll-off" a deed, "the roll-off" neither. */
function asInSentence(name: string, label: string, before = ""): string {
  if (/^(a|the|no) /i.test(before)) return name;
  return /^(with|use|send|for|from) /i.test(before) ? `“${label}”` : lowerFirst(label);
}

const lowerFirst = (words: string) => words.replace(/^[A-Z](?![A-Z])/, (it) => it.toLowerCase());
