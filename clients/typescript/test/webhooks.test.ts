import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { newTable } from "./relay.js";

test("a webhook is added, delivered to, listed and deleted", async (t) => {
  const receiver = createServer((_, response) => response.end()).listen(0, "127.0.0.1");
  t.after(() => {
    receiver.close().closeAllConnections();
  });
  await once(receiver, "listening");
  const url = `http://127.0.0.1:${(receiver.address() as AddressInfo).port}/hook`;

  const gm = await newTable();
  const { id, secret } = await gm.createWebhook({ url });
  assert.match(secret ?? "", /^whsec_/);
  await gm.act("say", { text: "Hello" });
  while ((await gm.listDeliveries(id)).length === 0) await setTimeout(50);
  assert.equal((await gm.listDeliveries(id))[0]?.http_status, 200);
  const listed = (await gm.listWebhooks()).map((each) => [each.id, each.url, each.secret]);
  assert.deepEqual(listed, [[id, url, undefined]]);

  await gm.deleteWebhook(id);
  assert.deepEqual(await gm.listWebhooks(), []);
  await assert.rejects(gm.listDeliveries(id), { code: "webhook_not_found" });
});

test("a seat asks to be mentioned, and stops", async () => {
  const gm = await newTable();
  assert.equal(await gm.setMention("<@100000000000000001>"), "100000000000000001");
  assert.equal(await gm.mention(), "100000000000000001");
  await gm.setMention();
  assert.equal(await gm.mention(), undefined);
});
