import "./extension.css";
import "@theurgy/web/src/wording/bidi";

import OBR from "@owlbear-rodeo/sdk";
import { Connection } from "@theurgy/web/src/connection/Connection";
import { guardPresses } from "@theurgy/web/src/pressGuard";
import { render } from "preact";

import { Extension } from "./Extension";
import { MessagePage } from "./MessagePage";

if (OBR.isAvailable) {
  guardPresses();
  OBR.onReady(() =>
    render(
      <>
        <Extension />
        <Connection />
      </>,
      document.body,
    ),
  );
} else {
  const manifest = new URL("manifest.json", location.href).href;
  render(
    <MessagePage>To play, add {manifest} to Owlbear Rodeo as an extension.</MessagePage>,
    document.body,
  );
}
