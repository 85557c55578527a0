/** The web table in a Foundry window, and the window that shows a new token. */

import type { LegalAction } from "@theurgy/client";

import { userFlags } from "./chat/flags";
import { element, paragraph } from "./element";
import { notifyError } from "./notifications";
import { mySeat, requireSeat, saveToken, serviceUrl } from "./settings";

type Options = ConstructorParameters<typeof foundry.applications.api.ApplicationV2>[0];

class ElementWindow extends foundry.applications.api.ApplicationV2 {
  constructor(
    readonly nodes: Node[],
    options: Options,
  ) {
    super(options);
  }

  protected override _renderHTML(): Promise<Node[]> {
    return Promise.resolve(this.nodes);
  }

  protected override _replaceHTML(nodes: Node[], content: HTMLElement): void {
    // A frame that is inserted again loads again.
    if (!content.firstChild) content.append(...nodes);
  }
}

let table: { window: ElementWindow; frame: HTMLIFrameElement; url: string } | undefined;
/** Whose form the window is to open. */
let wanted: LegalAction | undefined;

/** Opens it, or brings it to the front. With an offer, on that move's form. */
export async function openTable(offer?: LegalAction): Promise<void> {
  requireSeat();
  wanted = offer;
  if (table?.frame.isConnected && table.url === serviceUrl()) {
    await table.window.render({ force: true });
    lendSeat();
    return;
  }
  const [old, url] = [table, serviceUrl()];
  const frame = element("iframe", {
    src: `${url}/?embedded`,
    title: "Theurgy",
    allow: "clipboard-write",
  });
  frame.addEventListener("load", () => {
    frame.dataset.loaded = "";
    lendSeat();
  });
  const window = new ElementWindow([frame], {
    id: "theurgy-table",
    window: { title: "Theurgy", resizable: true },
    position: { width: 960, height: 720 },
  });
  table = { window, frame, url };
  await old?.window.close();
  await window.render({ force: true });
}

/** The token goes by `postMessage`, to the service's origin alone, and so is in no URL. */
export function lendSeat(): void {
  const credentials = mySeat()?.credentials;
  if (!credentials || table?.url !== serviceUrl() || !("loaded" in table.frame.dataset)) return;
  const seat = { ...credentials, seatId: userFlags(game.user, credentials.tableId)?.seatId };
  const { port1, port2 } = new MessageChannel();
  // A move made in the window can replace the seat's token.
  port1.onmessage = ({ data }: MessageEvent<{ token: string }>) => {
    saveToken(seat.tableId, data.token).catch(notifyError);
  };
  table.frame.contentWindow?.postMessage({ seat, offer: wanted }, new URL(table.url).origin, [
    port2,
  ]);
  wanted = undefined;
}

export async function showToken(token: string): Promise<void> {
  const field = element("input", {
    readOnly: true,
    value: `/theurgy claim ${token}`,
    ariaLabel: "Command",
  });
  field.addEventListener("focus", () => field.select());
  const help =
    "Typed in another browser, this takes the seat. Send it privately. It is not shown again.";
  const options = { window: { title: "A seat's token" }, position: { width: 420 } };
  await new ElementWindow([paragraph(help), field], options).render({ force: true });
}
