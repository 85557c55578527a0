import type { Credentials } from "@theurgy/client";

import { sitDown } from "../seatbook";
import { hasStatus, service } from "../service";
import { useAttempt } from "../useAttempt";
import { Form } from "./Form";
import { Porch } from "./Porch";

/** Takes a seat back by link. The link's token is traded for another, so the link works once. */
export function Claim(credentials: Credentials) {
  const { attempt, busy, error } = useAttempt();
  const isSpent = hasStatus(error, 401);

  const claim = () =>
    attempt("", async (call) => {
      const { token = "", events } = await service().seat(credentials).act("new-token", {}, call);
      sitDown({ credentials: { ...credentials, token } }, events[0]?.seat?.id ?? "");
    });

  return (
    <Porch game={credentials.game} title="Your seat is waiting">
      <Form
        verb="Take the seat back"
        state={{
          busy,
          error: isSpent ? "This link has been used or replaced. Ask the host for another." : error,
        }}
        onSubmit={claim}
      >
        <p>This link moves a seat to this device, with all that it holds. It works once.</p>
      </Form>
    </Porch>
  );
}
