import { ProblemError, type TokenInfo } from "@theurgy/client";
import { useState } from "preact/hooks";

import { Dialog } from "../components/Dialog";
import { ErrorMessage } from "../components/ErrorMessage";
import { useMove } from "../connection/state";
import { useRead } from "../connection/useRead";
import { Form } from "../lobby/Form";
import { SpareLink } from "../lobby/SpareLink";
import { saveSeat } from "../savedSeats";
import { useSubmit } from "../useSubmit";
import { useTable } from "./context";

/** The devices that can play this seat: one for each of its tokens. */
export function Devices() {
  const { session } = useTable();
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button class="small" data-action="add-token" onClick={() => setOpen(true)}>
        Your devices
      </button>
      {isOpen && (
        <Dialog title="Your devices" onClose={() => setOpen(false)}>
          <DeviceList />
          <AddDevice />
          <SpareLink seat={session.saved} />
        </Dialog>
      )}
    </>
  );
}

function DeviceList() {
  const { table, seat } = useTable();
  // Revoking a token does not change the table's version.
  const [revoked, setRevoked] = useState(0);
  const list = useRead((options) => seat.listTokens(options), [seat, table.version, revoked]);
  return (
    <>
      <ul class="seats">
        {list.value?.map((token) => (
          <Device key={token.id} token={token} onRevoked={() => setRevoked((n) => n + 1)} />
        ))}
      </ul>
      <ErrorMessage error={list.error} />
    </>
  );
}

function Device({ token, onRevoked }: { token: TokenInfo; onRevoked: () => void }) {
  const { seat, session } = useTable();
  const { attempt, busy, error } = useSubmit();
  const [isAsking, setAsking] = useState(false);
  const name = token.name ?? "A device with no name";
  const revoke = () =>
    attempt(async () => {
      await seat.revokeToken(token.id).catch((failure: unknown) => {
        // It is gone already, as it is when the first try's answer was lost.
        if (!(failure instanceof ProblemError && failure.code === "token_not_found")) throw failure;
      });
      // Another tab may have saved the token that has just ended. This one still works.
      saveSeat(session.saved);
      onRevoked();
    });
  return (
    <li aria-label={name}>
      <p>
        <b dir="auto">{name}</b> <small>added {new Date(token.created_at).toLocaleString()}</small>{" "}
        {token.current && <span class="tag">This device</span>}
      </p>
      {isAsking && (
        <p>It will need a new link to play this seat again, and its alerts will stop.</p>
      )}
      {!token.current && (
        <button
          class={isAsking ? "small danger" : "small"}
          aria-disabled={busy}
          onClick={isAsking ? revoke : () => setAsking(true)}
        >
          {isAsking ? "Yes, sign it out" : "Sign out"}
        </button>
      )}
      <ErrorMessage error={error} />
    </li>
  );
}

function AddDevice() {
  const { session } = useTable();
  const move = useMove("add-token", session.moves);
  const name = move.values?.name ?? "";
  const add = () => void session.send(move, "add-token", { name: name.trim() });
  return (
    <Form verb="Add a device" state={move} onSubmit={add}>
      <label class="field">
        <span>Name of another device</span>
        <input
          value={name}
          dir="auto"
          placeholder="Tablet"
          onInput={(event) => move.edit({ name: event.currentTarget.value })}
        />
      </label>
    </Form>
  );
}
