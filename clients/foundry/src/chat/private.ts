/** Content that one browser draws over a chat message, and that Foundry never stores or sends. */

import { paragraph } from "../element";

/** The types for v13 leave these public methods out. */
interface ChatLog {
  postOne(message: ChatMessage.Implementation, options: { notify: boolean }): Promise<void>;
  deleteMessage(id: string): Promise<void>;
}

const chatLog = () => ui.chat as unknown as ChatLog;

const contents = new Map<string, () => Node[]>();
/** Foundry draws a message in several places: the sidebar, a pop-out and a toast. */
const places = new Map<string, Element[]>();

function draw(id: string, place: Element): void {
  const nodes = contents.get(id)?.();
  if (!nodes) return;
  place.classList.add("theurgy-private");
  place.replaceChildren(...nodes);
}

export function setPrivateContent(id: string, content: () => Node[]): void {
  contents.set(id, content);
  for (const place of places.get(id) ?? []) draw(id, place);
}

/** Draws it now, and whenever it is set. */
export function showPrivateContent(id: string, html: HTMLElement): void {
  const place = html.querySelector(".message-content");
  if (!place) return;
  places.set(id, [...(places.get(id) ?? []), place]);
  draw(id, place);
}

export const hasPrivateContent = (id: string) => contents.has(id);

export function forgetPrivateContent(id: string): void {
  contents.delete(id);
  places.delete(id);
}

/** A message in this browser's chat alone. Even an empty stored one would tell who was sent it. */
export async function postLocally(content: () => Node[]): Promise<string> {
  const _id = foundry.utils.randomID();
  setPrivateContent(_id, content);
  const data = { _id, author: game.user.id, speaker: { alias: "Theurgy" }, content: "<p></p>" };
  await chatLog().postOne(new ChatMessage.implementation(data), { notify: true });
  return _id;
}

export async function removeLocally(id: string): Promise<void> {
  forgetPrivateContent(id);
  await chatLog().deleteMessage(id);
}

/** A note to oneself that may quote a secret. It lasts until the page reloads. */
export async function whisperPrivately(lines: string[]): Promise<void> {
  await postLocally(() => lines.map(paragraph));
}
