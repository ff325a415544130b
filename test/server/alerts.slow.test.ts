import { Assigner, Roster } from "bayline";
import { expect, test, vi } from "vitest";
import { Lookout } from "../../packages/server/src/alerts/lookout.ts";
import { Webhooks } from "../../packages/server/src/index.ts";
import { FloorReader } from "../../packages/store/src/reads/floor.ts";
import { cli } from "../support/cli.ts";
import { afterUse, DAY, HOUR, MINUTE, openQueue, order, START, startRedis, waitFor } from "../support/index.ts";
import { openServer, serveQueue } from "../support/server.ts";
import { startReceiver } from "./kit.ts";

const FAST = { delivery: { lookEveryMs: 20, firstRetryMs: 10 } };

/** What a person would read in each form, with each link after its paragraph. */
const READ = {
  text: ({ body }) => body,
  slack: ({ event }) => event.text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&"),
  teams: ({ event }) =>
    event.attachments[0].content.body
      .map(({ inlines: [words, link] }) => (link ? `${words.text.trim()}\n${link.selectAction.url}` : words.text))
      .join("\n\n"),
};

/** Gives a function that waits until every running lookout has had its say, and all that they said is delivered. */
function watchLookouts(queue) {
  const looks = new Map();
  const { look } = Lookout.prototype;
  const spy = vi.spyOn(Lookout.prototype, "look").mockImplementation(async function () {
    await look.call(this);
    looks.set(this, (looks.get(this) ?? 0) + 1);
  });
  afterUse(() => spy.mockRestore());
  return async (lookouts) => {
    looks.clear();
    await waitFor(() => [...looks.values()].filter((count) => count >= 5).length >= lookouts, "the lookouts");
    await waitFor(async () => (await new Webhooks(queue).list()).every(({ pending }) => pending === 0), "deliveries");
  };
}

async function addReceiver(api, name, alerts, sites = undefined) {
  const receiver = await startReceiver();
  expect((await api("POST /v1/webhooks", { name, url: receiver.url, alerts, sites })).status).toBe(201);
  const take = () => receiver.received.splice(0).map((one) => READ[alerts](one).replace(/http:\/\/127[\d.:]+/g, ""));
  return Object.assign(receiver, { take });
}

test("a night with two instances gives exactly the messages that an on-call mechanic wants, in each form", async () => {
  const redis = await startRedis();
  const { queue, producer, advance, api, server } = await openServer({ redis: redis.url }, FAST);
  await serveQueue((await openQueue({ redis: redis.url, queue: queue.name })).queue, FAST);
  const roster = new Roster(queue);
  await roster.add({ name: "Ana", site: "Reno" });
  await roster.add({ name: "Bo", site: "Elko" });
  const atReno = (id, band, vehicle, summary, more = {}) =>
    order(id, band, { vehicle, summary, sites: ["Reno"], ...more });
  await producer.enqueue(atReno("RO-0", "major", "T1", "Clutch"));
  await new Assigner(queue).pass();
  await producer.start("RO-0", { mechanic: "Ana" });
  await producer.enqueueMany([
    atReno("RO-2", "minor", "T8", "Air leak", { defectKey: "air", reportedAt: START - 3 * DAY }),
    atReno("RO-3", "major", "T9", "Steering play", { reportedAt: START - DAY }),
    atReno("RO-4", "critical", "T4", "Axle"),
  ]);
  await producer.defer("RO-4", { reason: "part on order" });
  await roster.off("Ana");
  const forms = await Promise.all(Object.keys(READ).map((form) => addReceiver(api, form, form)));
  const elko = await addReceiver(api, "elko", "text", ["Elko"]);
  const settle = watchLookouts(queue);
  async function hears(...messages) {
    await settle(8);
    expect(forms.map(({ take }) => take())).toEqual([messages, messages, messages]);
  }
  const line = (what, id, wait) =>
    `${what} (${id}) has waited ${wait} as a critical, and nobody who could take it is on duty.\n/?order=${id}`;
  const brakes = (wait) => line("T7 at Reno, out of service: No brakes", "RO-1", wait);
  const air = (wait) => line("T8 at Reno: Air leak", "RO-2", wait);
  const steering = (wait) => line("T9 at Reno: Steering play", "RO-3", wait);

  // A job left overnight and a hold that a person chose are normal.
  await hears();
  await producer.enqueue(atReno("RO-1", "critical", "T7", "No brakes", { outOfService: true }));
  await hears(brakes("under a minute"));
  await advance(4 * MINUTE);
  await producer.enqueue(order("DVIR-9", "critical", { vehicle: "T8", defectKey: "air", sites: ["Reno"] }));
  await hears(air("under a minute"));
  await advance(2 * MINUTE);
  await producer.retune([{ orderId: "RO-3", severityBand: "critical" }], { reason: "the driver rang" });
  await hears(steering("under a minute"));
  await advance(8 * MINUTE);
  await hears();
  await advance(MINUTE);
  await hears(["3 criticals unattended.", brakes("15m"), air("11m"), steering("9m")].join("\n\n"));

  await server.close();
  await redis.restart();
  await serveQueue(queue, FAST);
  await advance(29 * MINUTE);
  await hears();
  await producer.defer("RO-2", { reason: "tagged out until morning" });
  await producer.cancel("RO-3", { reason: "wrong truck" });
  await advance(MINUTE);
  await hears(brakes("45m"));
  await advance(59 * MINUTE);
  await hears();
  await advance(MINUTE);
  await hears(brakes("1h 45m"));

  await roster.add({ name: "Cy", site: "Reno" });
  await new Assigner(queue).override("RO-1", { mechanic: "Cy", reason: "on call" });
  await hears();
  await advance(30 * MINUTE);
  await hears(
    "T7 at Reno, out of service: No brakes (RO-1) has waited 2h 15m as a critical: Cy was given it 30m ago, and has not started.\n/?order=RO-1",
  );
  await producer.start("RO-1", { mechanic: "Cy" });
  await advance(6 * HOUR);
  await hears();
  expect(elko.take()).toEqual([]);
}, 120_000);

test("68 old criticals make one message that fits a phone, and their text mentions nobody", async () => {
  const { queue, producer, api } = await openServer({}, { delivery: { lookEveryMs: 200 } });
  const [slack, teams, text] = await Promise.all(
    ["slack", "teams", "text"].map((form) => addReceiver(api, form, form)),
  );
  const summary = `<!channel> & <at>Ana</at> [pay](https://example.com) *now* {{{DATE(x)}}\u202e\n\n${"ブレーキ".repeat(500)}`;
  const rows = Array.from({ length: 68 }, (_, n) => order(`RO-${n}`, "critical", { summary, reportedAt: START - DAY }));
  await producer.sync(rows);
  await watchLookouts(queue)(3);
  expect([slack, teams, text].map(({ received }) => received.length)).toEqual([1, 1, 1]);
  expect(slack.received[0].event).toMatchObject({ mrkdwn: false, text: expect.not.stringMatching(/[<>]/) });
  expect(teams.received[0].body).not.toMatch(/"TextBlock"|entities|\{\{|\u202e/);
  expect(text.received[0].headers["content-type"]).toBe("text/plain; charset=utf-8");
  expect(Buffer.byteLength(text.received[0].body)).toBeLessThan(4096);
  expect(text.take()[0]).toMatch(
    /^68 criticals unattended\.\n\ntruck-RO-0: <!channel> & .*\*now\* .* ブ.*And 6\d more\.\n\/\?list=critical-unattended$/s,
  );
});

test("other items are sent once, and no more than once a day if they come and go", async () => {
  const { queue, producer, api, advance } = await openServer({}, FAST);
  const settle = watchLookouts(queue);
  const receiver = await addReceiver(api, "chat", "text");
  await new Roster(queue).add({ name: "Ana", site: "Reno" });
  await producer.enqueue(order("RO-1", "minor", { sites: ["Reno"] }));
  const counts = [];
  for (const [ms, site] of [
    [0, "Rneo"],
    [HOUR, "Reno"],
    [HOUR, "Rneo"],
    [22 * HOUR, "Rneo"],
    [3 * DAY, "Rneo"],
  ] as const) {
    await advance(ms);
    await producer.update("RO-1", { sites: [site] });
    await settle(1);
    counts.push(receiver.take().length);
  }
  expect(counts).toEqual([1, 0, 0, 1, 0]);
});

test("items past the list's limit are not sent one by one as they come to fit", async () => {
  const { queue, producer, api } = await openServer({}, FAST);
  await new Roster(queue).add({ name: "Ana", site: "Reno" });
  await producer.enqueueMany(Array.from({ length: 1002 }, (_, n) => order(`RO-${n}`, "minor", { sites: ["Rneo"] })));
  const settle = watchLookouts(queue);
  const receiver = await addReceiver(api, "chat", "text");
  await settle(1);
  expect(receiver.take()).toEqual([expect.stringMatching(/^Over 1,000 orders unserviceable/)]);
  for (const id of ["RO-0", "RO-1"]) {
    await producer.cancel(id, { reason: "a slip" });
    await settle(1);
  }
  expect(receiver.take()).toEqual([]);
});

test("a truck that is grounded behind over a thousand older criticals is named at once", async () => {
  const { queue, producer, api, advance } = await openServer({}, FAST);
  await new Roster(queue).add({ name: "Ana", site: "Reno" });
  await new Roster(queue).off("Ana");
  await producer.enqueueMany(
    Array.from({ length: 1002 }, (_, n) => order(`old-${n}`, "critical", { reportedAt: START - DAY })),
  );
  const settle = watchLookouts(queue);
  const receiver = await addReceiver(api, "chat", "text");
  await settle(1);
  expect(receiver.take()).toEqual([expect.stringMatching(/^1,002 criticals unattended/)]);
  await advance(MINUTE);
  await producer.enqueue(order("new", "critical", { reportedAt: START - HOUR }));
  await settle(1);
  expect(receiver.take()).toEqual([expect.stringMatching(/^truck-new: order new has waited 1h 1m/)]);
});

test("a slow plan holds up no alert, board or metric, and a restart does not set its items off again", async () => {
  const { queue, producer, api, advance } = await openServer({}, FAST);
  const settle = watchLookouts(queue);
  const receiver = await addReceiver(api, "chat", "text");
  await producer.enqueue(order("late", "minor", { hardDeadline: true, slaDeadline: START + DAY }));
  await producer.defer("late", { reason: "parts" });
  await advance(MINUTE);
  await waitFor(() => receiver.received.length === 1, "the first alert");
  await settle(1);
  expect(receiver.take()).toEqual([expect.stringContaining("will miss its hard deadline")]);

  let finish = () => {};
  const finished = new Promise<void>((resolve) => (finish = resolve));
  const { open } = FloorReader;
  const spy = vi.spyOn(FloorReader, "open").mockImplementation((...given) => finished.then(() => open(...given)));
  afterUse(() => spy.mockRestore());
  // Its last plan is now too old to use, so it knows no more than an instance that has just started.
  await advance(2 * DAY);
  await producer.enqueue(order("brakes", "critical", { reportedAt: START }));
  await settle(1);
  expect(receiver.take()).toEqual([expect.stringMatching(/^truck-brakes/)]);
  const { kinds } = (await api("GET /v1/attention")).body;
  expect(kinds.filter(({ isPending }) => isPending).map(({ kind }) => kind)).toEqual(["at-risk"]);
  expect((await api("GET /metrics")).status).toBe(200);
  await advance(2 * MINUTE);
  await settle(1);
  finish();
  await waitFor(async () => (await api("GET /v1/attention")).body.items.length === 2, "the plan");
  await settle(1);
  expect(receiver.take()).toEqual([]);
});

/** Its receiver asks for an hour's peace, so that deliveries wait until `recover`. */
async function addAbsentReceiver(api, queue) {
  const receiver = await addReceiver(api, "chat", "text");
  receiver.answer = (response) => response.writeHead(503, { "retry-after": "3600" }).end();
  const refused = (count) => waitFor(async () => (await new Webhooks(queue).list())[0].retrying === count, "a refusal");
  async function recover() {
    receiver.take();
    receiver.answer = (response) => response.end();
    await api("POST /v1/webhooks/chat/retry");
  }
  return { take: receiver.take, refused, recover };
}

test("an item that was off the list just when its message went is sent once it is back", async () => {
  const { queue, producer, api } = await openServer({}, FAST);
  const settle = watchLookouts(queue);
  const { take, refused, recover } = await addAbsentReceiver(api, queue);
  await new Roster(queue).add({ name: "Ana", site: "Reno" });
  await producer.enqueue(order("RO-1", "minor", { sites: ["Rneo"] }));
  await refused(1);
  await producer.update("RO-1", { sites: ["Reno"] });
  await recover();
  await settle(1);
  expect(take()).toEqual([]);
  await producer.update("RO-1", { sites: ["Rneo"] });
  await settle(1);
  expect(take()).toEqual([expect.stringContaining("nobody works at Rneo")]);
});

test("a receiver that is back from an outage hears of a critical once, not once for each reminder", async () => {
  const { queue, producer, api, advance } = await openServer({}, FAST);
  const settle = watchLookouts(queue);
  const { take, refused, recover } = await addAbsentReceiver(api, queue);
  await producer.enqueue(order("RO-1", "critical"));
  for (const count of [1, 2, 3]) {
    await advance(HOUR);
    await refused(count);
  }
  await recover();
  await settle(1);
  expect(take()).toEqual([expect.stringContaining("has waited 3h")]);
});

test("the secret part of a receiver's address is never given back", async () => {
  const { api } = await openServer();
  const receiver = await startReceiver();
  const added = await api("POST /v1/webhooks", {
    name: "chat",
    url: `${receiver.url}/hunter2?sig=hunter2`,
    alerts: "slack",
  });
  const { webhooks } = (await api("GET /v1/webhooks")).body;
  expect([added.body.url, webhooks[0].url]).toEqual([new URL(receiver.url).origin, new URL(receiver.url).origin]);
  expect((await api("POST /v1/webhooks/chat/test")).body).toEqual({ error: null });
});

test("a receiver that keeps refusing is on the list and is told to the others, until it takes a message", async () => {
  const { queue, producer, api } = await openServer({}, FAST);
  const [revoked, phone] = [await addReceiver(api, "chat", "slack"), await addReceiver(api, "phone", "text")];
  revoked.answer = (response) => response.writeHead(404).end("no_service");
  await producer.enqueue(order("RO-1", "critical", { reportedAt: START - HOUR }));
  await waitFor(() => phone.received.length === 2, "word of the other receiver");
  expect(phone.take()[1]).toBe(
    "Webhook chat is not getting its alerts through: its receiver keeps answering HTTP 404.\n/?list=webhook-failing",
  );
  expect((await api("POST /v1/webhooks/chat/test")).body).toEqual({ error: "HTTP 404" });
  const failure = await waitFor(
    async () => (await api("GET /v1/webhooks/chat/failures")).body.failures[0],
    "a failure",
  );
  expect(failure).toMatchObject({ event: null, error: "HTTP 404" });
  revoked.answer = (response) => response.end("ok");
  await waitFor(async () => (await queue.attention({ kinds: ["webhook-failing"] })).length === 0, "the item to go");
});

test("the command adds alerts, sends a test, lists what needs a person and dismisses as it prints", async () => {
  const { queue, producer } = await openQueue();
  const [bayline, receiver] = [cli({ queue: queue.name }), await startReceiver()];
  expect((await bayline.run(`webhook add a ${receiver.url} --alerts text --band critical`)).stderr).toContain(
    "--alerts",
  );
  const refused = await bayline.run("webhook add a hooks/hunter2 --alerts text");
  expect([refused.stderr.includes("https://"), refused.stderr.includes("hunter2")]).toEqual([true, false]);
  expect((await bayline.run(`webhook add pager ${receiver.url} --alerts text`)).stdout).toContain("webhook test pager");
  expect((await bayline.run("webhook test pager")).stdout).toContain("took the test");
  expect(receiver.received[0].body).toMatch(/^This is a test/);
  await producer.sync([order("RO-1", "critical", { reportedAt: START - HOUR }), { orderId: "RO-2" }], {
    source: "fleet",
  });
  const { stdout } = await bayline.run("attention");
  expect(stdout).toMatch(/1 critical unattended:.*RO-1 has waited 1h.*1 row rejected/s);
  await bayline.run(/bayline (dismiss \w+)/.exec(stdout)[1]);
  expect(await bayline.json("attention")).toMatchObject([{ kind: "critical-unattended", orderId: "RO-1" }]);
});

test("the log of assign names a critical however many older ones wait", async () => {
  const { queue, producer } = await openQueue();
  await new Roster(queue).add({ name: "Ana", site: "Reno" });
  await new Roster(queue).off("Ana");
  await producer.enqueueMany(Array.from({ length: 101 }, (_, n) => order(`RO-${n}`, "critical")));
  const assigner = await cli({ queue: queue.name }).start("assign");
  await waitFor(() => assigner.stderr.includes("truck-RO-100"), "the last warning");
  expect(assigner.stderr.match(/nobody who could take it is on duty/g)).toHaveLength(101);
});
