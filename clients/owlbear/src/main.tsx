import "./extension.css";

import OBR from "@owlbear-rodeo/sdk";
import { Connection, guardPresses, render, SERVICE_URL } from "@theurgy/web/src/embedding";

import { keepBadge } from "./badge";
import { Extension } from "./Extension";
import { MessagePage } from "./MessagePage";

if (OBR.isAvailable && document.body.id === "background") {
  OBR.onReady(() => void keepBadge());
} else if (OBR.isAvailable) {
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
  const manifest = `${SERVICE_URL}/owlbear/manifest.json`;
  render(
    <MessagePage>To play, add {manifest} to Owlbear Rodeo as an extension.</MessagePage>,
    document.body,
  );
}
