import { useEffect, useState } from "preact/hooks";

import { ErrorMessage } from "../components/ErrorMessage";
import { useRead } from "../connection/useRead";
import { useTable } from "../table/context";
import { plays } from "../table/seating";
import { useSubmit } from "../useSubmit";
import { notificationState, setNotifying } from "./notifications";
import { OneLineForm } from "./OneLineForm";
import { Webhooks } from "./Webhooks";

/** Deliveries fail in the background, where no stream tells of it. */
const REFRESH_MS = 3000;

/** The menu's ways to be told of one's move, and for the host to have the story posted. */
export function Alerts() {
  const { table, seat } = useTable();
  const [reads, setReads] = useState(0);
  const onChange = () => setReads((count) => count + 1);
  const { value: webhooks = [], error } = useRead((call) => seat.listWebhooks(call), [seat, reads]);
  useEffect(() => {
    const timer = webhooks.length ? setTimeout(onChange, REFRESH_MS) : undefined;
    return () => clearTimeout(timer);
  }, [webhooks]);
  const [own, shared] = [webhooks.filter((w) => w.only), webhooks.filter((w) => !w.only)];
  const trouble = (some: typeof webhooks) =>
    some.some((each) => each.error) && <span class="tag">Not getting through</span>;
  return (
    <>
      {plays(table.you) && (
        <details class="alerts">
          <summary>Tell me when it is my move {trouble(own)}</summary>
          <Notifications />
          <Webhooks
            webhooks={own}
            only="my_move"
            label="Push address"
            help="For a phone: in the ntfy app, subscribe to a topic that nobody could guess, and give its address, such as https://ntfy.sh/your-topic."
            onChange={onChange}
          />
          <Mention />
        </details>
      )}
      {table.you.id === table.host_seat_id && (
        <details class="alerts">
          <summary>Post the story to Discord {trouble(shared)}</summary>
          <Webhooks
            webhooks={shared}
            label="Discord webhook address"
            help="Copy it from the channel's settings, under Integrations. Secrets and whispers are not posted."
            onChange={onChange}
          />
        </details>
      )}
      <ErrorMessage error={error} />
    </>
  );
}

function Notifications() {
  const [state, setState] = useState(notificationState);
  if (state === "unsupported") return <p>This browser cannot notify you from this page.</p>;
  if (state === "blocked") return <p>This browser's settings block this page's notifications.</p>;
  return (
    <button onClick={() => void setNotifying(state === "off").then(setState)}>
      {state === "on" ? "Stop notifying me in this browser" : "Notify me in this browser"}
    </button>
  );
}

function Mention() {
  const { seat } = useTable();
  const [changes, setChanges] = useState(0);
  const { value: userId } = useRead((call) => seat.mention(call), [seat, changes]);
  const { attempt, error } = useSubmit();
  const set = async (typed?: string) => {
    await seat.setMention(typed);
    setChanges(changes + 1);
  };
  if (userId) {
    return (
      <>
        <p>
          Discord mentions <code>{userId}</code> on your move.{" "}
          <button class="small" onClick={() => attempt(() => set())}>
            Stop mentioning me
          </button>
        </p>
        <ErrorMessage error={error} />
      </>
    );
  }
  return (
    <OneLineForm
      label="Discord user ID"
      help="If the host posts the story to Discord. Turn on Developer Mode there, then use Copy User ID on your profile."
      verb="Mention me"
      send={set}
    />
  );
}
