import { runCommand } from "./commands";
import { syncStream } from "./stream";
import { registerSettings } from "./settings";
import { notifyError } from "./notifications";
import { parseCommand } from "./parser";

Hooks.once("init", () => registerSettings(syncStream));
Hooks.once("ready", syncStream);
// Who posts the log depends on which GMs are connected.
Hooks.on("userConnected", syncStream);

Hooks.on("chatMessage", (_log, message) => {
  const command = parseCommand(message);
  if (!command) return true;
  runCommand(command).catch(notifyError);
  return false;
});
