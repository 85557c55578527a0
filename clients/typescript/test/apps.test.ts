import assert from "node:assert/strict";
import { test } from "node:test";

import { Theurgy } from "../src/index.js";
import { SERVICE } from "./relay.js";

test("an app signs the same user in to the same seat on two devices", async () => {
  const table = { name: "Friday", host_name: "Club", host_role: "app" } as const;
  const app = await new Theurgy(SERVICE).create("enemy-gods", table);
  const user = { external_id: "account-17", name: "Jun" };
  const [phone, tablet] = [await app.signIn(user), await app.signIn(user)];
  assert.notEqual(phone.credentials.token, tablet.credentials.token);
  assert.equal((await tablet.briefView()).you.id, phone.seated.seat_id);
  assert.equal((await app.briefView()).seats[1]?.external_id, "account-17");
});
