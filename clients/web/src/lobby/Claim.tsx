import type { Credentials } from "@theurgy/client";

import { enterTable } from "../savedSeats";
import { hasStatus, service } from "../service";
import { useSubmit } from "../useSubmit";
import { Form } from "./Form";
import { EntryPage } from "./EntryPage";

const SPENT = new Error("This link has been used or replaced. Ask the host for another.");

/** Takes a seat back by link. The link's token is traded for another, so the link works once. */
export function Claim(credentials: Credentials) {
  const { attempt, busy, error } = useSubmit();
  const isSpent = hasStatus(error, 401);

  const claim = () =>
    attempt(async () => {
      const { token = "", events } = await service()
        .seat(credentials)
        .act("new-token", {}, { label: "Taking the seat back" });
      enterTable({ credentials: { ...credentials, token } }, events[0]?.seat?.id ?? "");
    });

  return (
    <EntryPage game={credentials.game} title="Your seat is waiting">
      <Form
        verb="Take the seat back"
        state={{
          busy,
          error: isSpent ? SPENT : error,
        }}
        onSubmit={claim}
      >
        <p>This link moves a seat to this device, with all that it holds. It works once.</p>
      </Form>
    </EntryPage>
  );
}
