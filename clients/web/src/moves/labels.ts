/** How moves and their fields read to a player. What is not listed keeps the service's words. */

import type { ActionInput, LegalAction } from "@theurgy/client";

import { humanize } from "../format";

/** For a button that sits on the thing it acts on, and so need not name it. */
const VERBS: Record<string, string> = {
  roll: "Roll",
  inspire: "Inspire",
  intervene: "Intervene",
  smite: "Smite",
  kill: "Try to kill",
  heal: "Heal",
  reassign: "Reassign",
  undo: "Undo",
  narrate: "Narrate",
  "start-contest": "Start a contest",
  "commit-pool": "Commit a pool",
  "call-flaw": "Call a Flaw",
  "lift-curse": "Lift a curse",
  "build-shrine": "Build a Shrine",
  "build-temple": "Build a Temple",
  "give-devotion": "Give Devotion",
  "answer-intervention": "Help or hinder",
  "end-ordeal": "End the ordeal",
  "withdraw-offer": "Take back the offer",
  "edit-character": "Edit",
  "close-vote": "Close the vote",
  "cast-ballot": "Vote",
  "break-tie": "Break the tie",
  "write-notes": "Write notes",
  "set-modifier": "Modify the next roll",
  "give-advantage": "Give an item or Advantage",
  "rename-seat": "Rename",
  "remove-seat": "Remove",
  "new-token": "Hand back by link",
  "new-join-code": "Replace the join link",
};

export function verbFor(offers: LegalAction[]): string {
  const [first] = offers;
  if (!first) return "";
  return VERBS[first.action] ?? (offers.length === 1 ? first.label : humanize(first.action));
}

/** For a form's own button. A way that has been chosen says which side it takes. */
export function verbToSend(offers: LegalAction[], chosen: LegalAction): string {
  if (chosen.action === "new-token") return "Make the link";
  const [stance, ...others] = chosen.inputs.find(({ name }) => name === "stance")?.choices ?? [];
  return stance && !others.length ? humanize(stance.value) : verbFor(offers);
}

/** Whether a move changes present values, which its form opens on. */
export function isEdit(action: string): boolean {
  return /^(correct-|edit-|write-notes|set-options)/.test(action);
}

/** Whether a move looks after the table, and is listed apart from those that play the game. */
export function isUpkeep(action: string): boolean {
  return isEdit(action) || /^(rename|remove|retire|reassign|add-(loss|moment))/.test(action);
}

/** A label and a hint, by `action.field` or else by field. */
const FIELDS: Record<string, [label: string, hint?: string]> = {
  text: ["Narration"],
  theme: ["Theme", "One broad question about sacrifice."],
  dilemma: ["Dilemma", "The situation that forces the question."],
  concept: ["Concept", "Who this is, in one phrase."],
  risks: ["Risks", "What they stand to lose."],
  sphere: ["Sphere", "What this God rules, such as war or the harvest."],
  spend: ["Dice to spend"],
  devotion: ["Devotion", "A rank for each God that is worshipped. It gives that God dice."],
  tn: ["Target number", "The successes needed, if the GM has named one."],
  devotion_god_id: ["Devotion to"],
  base_dice: ["Dice"],
  bonus_ids: ["Advantages that apply"],
  secret: ["Keep it secret"],
  seat_id: ["Seat"],
  borrower_seat_id: ["Lend to"],
  deadline_seconds: ["Time limit, in seconds"],
  faces: ["Faces rolled", "With spaces between them: 2 5 6."],
  loss: ["What was lost", "A few words for the sheet."],
  out_of_play: ["This takes them out of play"],
  resolves: ["This resolves the Dilemma"],
  option: ["Your choice"],
  repartee_hero_ids: ["Who earned Repartee"],
  "reassign.seat_id": ["Played by", "With none, the GM."],
  entropy: ["Any words", "They are mixed into the seed, so that nobody can have known the dice."],
  "add-god.seat_id": ["Played by"],
  "add-hero.seat_id": ["Played by"],
  "add-npc.seat_id": ["Played by"],
  notes: ["Notes", "Everyone at the table can read these, spectators too."],
  gm_notes: ["GM's notes", "Only the GM can read these."],
  reason: ["Reason", "The story shows it."],
  strike_out: ["Strike it out altogether"],
  heir_id: ["Its Heroes pass to"],
  narrator_seat_id: ["Who narrates"],
  modifier: ["The GM's modifier, if any"],
  options: ["In force"],
  as_id: ["Speak as"],
  to_seat_ids: ["Whisper to", "Only those whom you name hear it."],
  speech_id: ["Line"],
  "open-vote.options": ["Options", "Yes and no, unless you give others."],
  "correct-speech.text": ["What was said"],
  "correct-character.seat_id": ["Played by", "With none, their own player if they can."],
  "correct-loss.sacrifice_id": ["Loss"],
  "give-advantage.god_id": ["A gift from"],
  "set-modifier.dice": ["Dice", "More, or fewer with a minus. 0 takes a waiting modifier back."],
  "roll-dice.count": ["How many dice"],
  "roll-dice.sides": ["Sides"],
  "roll-dice.text": ["What it is for"],
  "roll-dice.secret": [
    "Keep it secret",
    "Only you and the GM see it, until one of you reveals it.",
  ],
  "set-laws.text": ["Laws"],
  "announce-threat.text": ["What looms"],
  "carry-out-threat.text": ["The complication"],
  "propose-from-beyond.text": ["Why it follows the Theme"],
  "resolve-dilemma.text": ["How it ends"],
  "mark-moment.note": ["What made it great"],
};

/** The service lists words alphabetically. These read better from least to most. */
const ORDER =
  "small eventful mortal major large vast seconds minutes hours days weeks months physical verbal knockout".split(
    " ",
  );

function withoutRuleId(help: string | undefined): string | undefined {
  const words = help?.replace(/^([A-Z]+-\d+(, )?)+: | \([A-Z]+-\d+\)/, "");
  return words && words.charAt(0).toUpperCase() + words.slice(1);
}

/** For a refusal, which does not say what form it came from. */
export function fieldLabel(name: string): string {
  return (name === "text" ? undefined : FIELDS[name]?.[0]) ?? humanize(name.replace(/_ids?$/, ""));
}

export function withLabels(action: string, input: ActionInput): ActionInput {
  const own = FIELDS[`${action}.${input.name}`] ?? FIELDS[input.name];
  const isForProgrammers = /`|_id\b|\b(ids?|tokens?)\b/.test(input.help ?? "");
  return {
    ...input,
    label: own?.[0] ?? input.label,
    help: own ? own[1] : isForProgrammers ? undefined : withoutRuleId(input.help),
    choices: /^(size|unit|kind)$/.test(input.name)
      ? input.choices?.toSorted((a, b) => ORDER.indexOf(a.value) - ORDER.indexOf(b.value))
      : input.choices,
    fields: input.fields?.map((field) => withLabels(action, field)),
  };
}

const RARE = new Set([
  "deadline_seconds",
  "verbal",
  "bonus_dice",
  "repartee_points",
  "round_by_round",
  "move_to_place_id",
  "add-god.seat_id",
  "intervene.place_id",
  "ignite.dice",
  "roll.secret",
  "roll.text",
  "start-contest.text",
  ...["add-hero", "add-npc"].flatMap((action) =>
    ["advantages", "place_id", "notes", "counters", "seat_id"].map((field) => `${action}.${field}`),
  ),
]);

/** Whether a field is listed under "More options". */
export function isRare(action: string, { name, required }: ActionInput): boolean {
  return !required && (RARE.has(name) || RARE.has(`${action}.${name}`));
}
