/** The browser's own notifications, for a page that is open but not in front. */

import { load, save } from "../storage";

export type NotificationState = "on" | "off" | "blocked" | "unsupported";

export function notificationState(): NotificationState {
  if (!("Notification" in window) || !isSecureContext) return "unsupported";
  if (Notification.permission === "denied") return "blocked";
  return Notification.permission === "granted" && load("localStorage", "notify") ? "on" : "off";
}

/** A browser asks for its permission only after a click. */
export async function setNotifying(isWanted: boolean): Promise<NotificationState> {
  save("localStorage", "notify", isWanted || undefined);
  if (isWanted) await Notification.requestPermission();
  if (notificationState() !== "on" || show("Theurgy", "You will be told like this.", "trial")) {
    return notificationState();
  }
  save("localStorage", "notify", undefined);
  return "unsupported";
}

/** One with the same `tag` takes the place of the last, so two tabs raise only one. */
export function notify(title: string, body: string, tag: string): Notification | undefined {
  const isInFront = !document.hidden && document.hasFocus();
  return notificationState() === "on" && !isInFront ? show(title, body, tag) : undefined;
}

function show(title: string, body: string, tag: string): Notification | undefined {
  try {
    const notification = new Notification(title, { body, tag });
    notification.onclick = () => {
      focus();
      notification.close();
    };
    return notification;
  } catch {
    // Phones allow one only from a service worker.
    return undefined;
  }
}
