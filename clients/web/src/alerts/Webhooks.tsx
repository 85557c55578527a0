import type { Webhook } from "@theurgy/client";

import { ErrorMessage } from "../components/ErrorMessage";
import { useTable } from "../table/context";
import { useSubmit } from "../useSubmit";
import { OneLineForm } from "./OneLineForm";

interface Props {
  webhooks: Webhook[];
  only?: "my_move";
  label: string;
  help: string;
  onChange: () => void;
}

const STATUSES: Record<string, string> = {
  active: "On",
  retrying: "Trying again",
  refused: "Last message refused",
  disabled: "Stopped",
};

/** A seat's own webhooks, or the table's: how each is doing, and a form to add one. */
export function Webhooks({ webhooks, only, label, help, onChange }: Props) {
  const { seat } = useTable();
  const { attempt, error } = useSubmit();
  async function add(typed: string) {
    // The ntfy app shows a topic's address with no scheme.
    const url = typed.includes("://") ? typed : `https://${typed}`;
    const isDiscords = !only || url.includes("/api/webhooks/");
    // An earlier try may have landed with its answer lost, even before a reload.
    const isAdded = (await seat.listWebhooks()).some(
      (each) => each.url === url && each.only === only && each.status !== "disabled",
    );
    if (!isAdded) await seat.createWebhook({ url, only, format: isDiscords ? "discord" : "text" });
    onChange();
  }
  return (
    <>
      <ul class="lines">
        {webhooks.map(({ id, url, status, error: why }) => (
          <li key={id}>
            <b>{shortened(url)}</b> <span class="tag">{STATUSES[status] ?? status}</span>{" "}
            <button
              class="small"
              onClick={() => attempt(() => seat.deleteWebhook(id).then(onChange))}
            >
              Remove
            </button>
            {why && <p class="error-message">{why}</p>}
          </li>
        ))}
      </ul>
      <ErrorMessage error={error} />
      <OneLineForm label={label} help={help} verb="Add" send={add} />
    </>
  );
}

/** The whole address lets anyone post there, and a screen may be shared. */
function shortened(url: string): string {
  return url.replace(/^\w+:\/\/(?:[^/]*@)?([^/?#]+).*?(.{0,4})$/, "$1…$2");
}
