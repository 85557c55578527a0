import { messageFlags } from "./chat/flags";
import { eraseOldWords } from "./chat/messages";
import { onWorldChange } from "./chat/posting";
import { forgetPrivateContent, hasPrivateContent, showPrivateContent } from "./chat/private";
import { readSecret } from "./chat/secrets";
import { drawPortrait } from "./chat/speakers";
import { runCommand } from "./commands";
import { notifyError } from "./notifications";
import { parseCommand } from "./parser";
import { registerSettings } from "./settings";
import { syncStream } from "./stream";
import { openTable } from "./windows";

// The types for v13 leave this hook out.
declare module "fvtt-types/configuration" {
  // eslint-disable-next-line @typescript-eslint/no-namespace
  namespace Hooks {
    interface HookConfig {
      getSceneControlButtons: (
        controls: Record<string, foundry.applications.ui.SceneControls.Control>,
      ) => void;
    }
  }
}

Hooks.once("init", () => registerSettings(syncStream));
Hooks.once("ready", syncStream);
Hooks.once("ready", () => void eraseOldWords().catch(notifyError));
Hooks.on("createChatMessage", (message) => {
  if (messageFlags(message).speechId) eraseOldWords().catch(notifyError);
});

Hooks.on("createChatMessage", onWorldChange);
Hooks.on("updateChatMessage", onWorldChange);
Hooks.on("updateUser", onWorldChange);
Hooks.on("userConnected", onWorldChange);
Hooks.on("deleteChatMessage", ({ id }) => forgetPrivateContent(id ?? ""));

Hooks.on("chatMessage", (_log, message) => {
  const command = parseCommand(message);
  if (!command) return true;
  runCommand(command).catch(notifyError);
  return false;
});

Hooks.on("renderChatMessageHTML", (message, html) => {
  const { secretAfter } = messageFlags(message);
  const id = message.id ?? "";
  if (secretAfter ?? hasPrivateContent(id)) showPrivateContent(id, html);
  void readSecret(message);
  drawPortrait(message, html);
});

Hooks.on("getSceneControlButtons", (controls) => {
  const tools = controls.tokens?.tools;
  if (!tools) return;
  tools.theurgy = {
    name: "theurgy",
    title: "Theurgy",
    icon: "fa-solid fa-sun",
    order: Object.keys(tools).length,
    button: true,
    onChange: () => void openTable().catch(notifyError),
  };
});
