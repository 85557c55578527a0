import { obey } from "./commands";
import { follow } from "./following";
import { registerSettings } from "./settings";
import { complain } from "./telling";
import { commandIn } from "./typing";

Hooks.once("init", () => registerSettings(follow));
Hooks.once("ready", follow);
// Who posts the log depends on which GMs are connected.
Hooks.on("userConnected", follow);

Hooks.on("chatMessage", (_log, message) => {
  const command = commandIn(message);
  if (!command) return true;
  obey(command).catch(complain);
  return false;
});
