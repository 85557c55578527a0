/** What the module stores on chat messages and users. Every browser can read it. */

import type { TableEvent } from "@theurgy/client";

/** An event's place in the log. A restore uses ids again, so its time is part of it. */
export type Mark = Pick<TableEvent, "id" | "version" | "at">;

export interface MessageFlags {
  tableId?: string;
  /** On a secret's placeholder: the cursor before its event. */
  secretAfter?: string;
  speechId?: string;
  /** The event whose words a speech's message has: the speech, or its latest correction. */
  amended?: Mark;
  /** Whether its words are gone, because a later message corrects or withdraws them. */
  isErased?: boolean;
}

export interface UserFlags {
  tableId: string;
  /** Null once the seat is gone. */
  seatId: string | null;
  /** The last event that this user's browser posted. */
  posted: Mark | null;
  /** Which of this user's tabs or devices posts for her. */
  posterId: string | null;
}

declare global {
  interface FlagConfig {
    ChatMessage: { theurgy: MessageFlags };
    User: { theurgy: UserFlags };
  }
}

export const markOf = ({ id, version, at }: Mark): Mark => ({ id, version, at });

/** Whether an event is a mark's own, or of an earlier action in the same history. */
export function covers(mark: Mark | null | undefined, event: Mark): boolean {
  return !!mark && event.at <= mark.at && (event.version < mark.version || event.id === mark.id);
}

export function messageFlags(message: Pick<ChatMessage.Implementation, "flags">): MessageFlags {
  return (message.flags as { theurgy?: MessageFlags }).theurgy ?? {};
}

export function userFlags(
  user: Pick<User.Implementation, "flags">,
  tableId: string,
): UserFlags | undefined {
  const flags = (user.flags as { theurgy?: UserFlags }).theurgy;
  return flags?.tableId === tableId ? flags : undefined;
}

/** A player cannot write a world setting, but can write on her own user. */
export async function saveUserFlags(tableId: string, changes: Partial<UserFlags>): Promise<void> {
  // Foundry merges an update, so only the changes are sent: another tab may be making others.
  const blank = { tableId, seatId: null, posted: null, posterId: null };
  const theurgy = { ...(!userFlags(game.user, tableId) && blank), ...changes };
  await game.user.update({ flags: { theurgy } });
}

export function userAt(tableId: string, seatId: string | undefined) {
  const users = game.users.filter(
    (user) => !!seatId && userFlags(user, tableId)?.seatId === seatId,
  );
  return users.find(({ active }) => active) ?? users[0];
}
