import { setTimeout as delay } from "node:timers/promises";
import { BANDS, connect } from "bayline";
import { expect, test } from "vitest";
import { countEvents } from "../../packages/server/src/state/counters.ts";
import { storeOf } from "../../packages/store/src/index.ts";
import { checkAgreement } from "../support/agreement.ts";
import { cli } from "../support/cli.ts";
import { afterUse, order, startRedis, waitFor } from "../support/index.ts";
import { ADMIN_TOKEN, type Answer, apiAt } from "../support/server.ts";
import { samplesIn, startReceiver } from "./kit.ts";

const CLIENTS = 64;
const ORDERS_A_CLIENT = 100;
const ORDERS = CLIENTS * ORDERS_A_CLIENT;

test("64 clients on two instances, one killed midway, lose and double nothing", { timeout: 480_000 }, async () => {
  const redis = await startRedis();
  const bayline = cli({ redis: redis.url });
  const instances = await Promise.all(
    [0, 1].map(() => bayline.start("serve --port 0 --json", { BAYLINE_TOKEN: ADMIN_TOKEN })),
  );
  const urls = await Promise.all(instances.map(async (instance) => (await instance.waitForLine()).url as string));
  const admin = apiAt(urls[1], ADMIN_TOKEN);
  const { token } = (await admin("POST /v1/tokens", { name: "load", role: "shop" })).body;
  const receiver = await startReceiver();
  await admin("POST /v1/webhooks", { name: "done", url: receiver.url, types: ["completed"], bands: ["critical"] });
  const apis = urls.map((url) => apiAt(url, token));
  const claimed: string[] = [];
  const tally = { requests: 0, resent: 0, completedBeforeResend: 0 };
  let killed: Promise<unknown> | undefined;

  async function client(index: number): Promise<void> {
    let instance = index % 2;
    async function send(request: string, body: unknown, init?: RequestInit): Promise<Answer & { resent: boolean }> {
      for (let tries = 0; tries < 20; tries++) {
        tally.requests++;
        const answer = await apis[instance](request, body, init).catch(() => undefined);
        if (answer && answer.status !== 503) return { ...answer, resent: tries > 0 };
        tally.resent++;
        instance = 1 - instance;
        await delay(tries * 50);
      }
      throw new Error(`no instance answered ${request}`);
    }
    for (let round = 0; round < ORDERS_A_CLIENT; round++) {
      const id = `${index}-${round}`;
      const added = await send("POST /v1/orders", order(id, BANDS[round % 3]));
      expect(added.resent ? ["created", "duplicate"] : ["created"]).toContain(added.body.outcome);
      const claim = await send(
        "POST /v1/claims",
        { leaseMs: 600_000, waitMs: 1000 },
        { headers: { "idempotency-key": id } },
      );
      expect(claim.status).toBe(200);
      const { orderId } = claim.body.order;
      if (claimed.push(orderId) === ORDERS / 2) killed = instances[0].kill();
      const done = await send(`POST /v1/orders/${orderId}/complete`, { token: claim.body.token });
      expect(done.resent ? [200, 409] : [200]).toContain(done.status);
      if (done.status === 409) tally.completedBeforeResend++;
    }
  }

  const start = performance.now();
  await Promise.all(Array.from({ length: CLIENTS }, (_, index) => client(index)));
  const seconds = Math.round((performance.now() - start) / 100) / 10;
  expect(await killed).toMatchObject({ signal: "SIGKILL" });
  expect(tally.resent).toBeGreaterThanOrEqual(CLIENTS / 2);
  expect([claimed.length, new Set(claimed).size]).toEqual([ORDERS, ORDERS]);

  const queue = await connect({ redis: redis.url, queue: bayline.queue });
  afterUse(() => queue.close());
  const histories = new Map<string, string>();
  for (let events = await queue.events(); events.length > 0; events = await queue.events({ after: events.at(-1).id })) {
    for (const { orderId, type } of events) histories.set(orderId, `${histories.get(orderId) ?? ""} ${type}`);
  }
  expect([histories.size, ...new Set(histories.values())]).toEqual([ORDERS, " enqueued claimed completed"]);
  expect(await queue.stats()).toMatchObject({ waiting: 0, claimed: 0, closed: ORDERS });
  expect(await checkAgreement(queue)).toEqual([]);

  const criticals = CLIENTS * Math.ceil(ORDERS_A_CLIENT / 3);
  await waitFor(
    () => new Set(receiver.received.map(({ event }) => event.orderId)).size === criticals,
    "every webhook",
    120_000,
  );
  // A scrape waits only so long for the counters to catch up.
  while (await countEvents(storeOf(queue)));
  expect(samplesIn((await admin("GET /metrics")).text)['bayline_events_total{band="critical",type="completed"}']).toBe(
    criticals,
  );
  console.log({
    orders: ORDERS,
    seconds,
    ...tally,
    webhooks: criticals,
    webhooksRepeated: receiver.received.length - criticals,
  });
});
