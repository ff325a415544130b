import { Scheduler } from "bayline";
import { expect, test } from "vitest";
import { countEvents, readCounters } from "../../packages/server/src/state/counters.ts";
import { MOST_SITES } from "../../packages/server/src/state/scopes.ts";
import { sampleBacklog } from "../../packages/server/src/state/trends.ts";
import { storeOf } from "../../packages/store/src/index.ts";
import { DAY, HOUR, MINUTE, openQueue, order, rawClient, START } from "../support/index.ts";
import { openServer, serveQueue } from "../support/server.ts";
import { samplesIn } from "./kit.ts";

test("metrics show depth, waits, breaches, lost leases and lag, alike on every instance and after retention", async () => {
  const { api, producer, dispatcher, queue, advance, server } = await openServer();
  const scrape = async (client = api) => samplesIn((await client("GET /metrics")).text);
  await producer.enqueueMany([
    order("c", "critical", { sites: ["Reno", 'El "ko" \\'] }),
    order("m", "minor", { sites: ["reno"] }),
    order("any", "minor"),
  ]);
  expect((await scrape())["bayline_scheduler_lag_seconds{}"]).toBe(Infinity);
  await advance(HOUR);
  await dispatcher.claim();
  await advance(4 * HOUR);
  await dispatcher.complete(await dispatcher.claim());
  await new Scheduler(queue).sweep();
  await advance(MINUTE);
  const samples = await scrape();
  expect(samples).toMatchObject({
    'bayline_orders{band="minor",state="waiting"}': 2,
    'bayline_site_orders{band="minor",site="reno",state="waiting"}': 1,
    'bayline_site_orders{band="minor",site="ANY",state="waiting"}': 1,
    'bayline_oldest_wait_seconds{band="critical"}': 0,
    'bayline_site_oldest_wait_seconds{band="minor",site="reno"}': 5 * 3600 + 60,
    'bayline_wait_seconds_bucket{band="critical",le="900"}': 0,
    'bayline_wait_seconds_bucket{band="critical",le="3600"}': 1,
    'bayline_wait_seconds_bucket{band="critical",le="+Inf"}': 2,
    'bayline_wait_seconds_sum{band="critical"}': 6 * 3600,
    'bayline_site_wait_seconds_count{band="critical",site="el \\"ko\\" \\\\"}': 2,
    'bayline_sla_breaches_total{band="critical"}': 1,
    'bayline_site_leases_expired_total{band="critical",site="reno"}': 1,
    'bayline_events_total{band="critical",type="completed"}': 1,
    "bayline_scheduler_lag_seconds{}": 60,
  });
  const { waits } = (await api("GET /v1/trends?site=reno")).body;
  expect(waits.critical.filter(({ count }) => count > 0)).toEqual([{ upToMs: HOUR, count: 1 }]);

  await server.close();
  await queue.setPolicy({ retentionMs: 1 });
  expect(await new Scheduler(queue).prune()).toEqual({ pruned: 1 });
  const restarted = await serveQueue((await openQueue({ queue: queue.name, clock: undefined })).queue);
  expect(await scrape(restarted.api)).toEqual(samples);
});

test("instances that count at the same time count each event once", async () => {
  const { producer, queue } = await openQueue();
  const others = await Promise.all([1, 2, 3].map(() => openQueue({ queue: queue.name })));
  await producer.enqueueMany(Array.from({ length: 2500 }, (_, index) => order(`o${index}`, "major")));
  await Promise.all(
    others.map(async (other) => {
      while (await countEvents(storeOf(other.queue)));
    }),
  );
  expect((await readCounters(storeOf(queue))).whole.major.events).toEqual({ enqueued: 2500 });
});

test("however many sites there are, the series are bounded and the totals are right", async () => {
  const { api, producer } = await openServer();
  await producer.enqueueMany(
    Array.from({ length: 400 }, (_, index) => order(`o${index}`, "minor", { sites: [`s${index}`] })),
  );
  const samples = samplesIn((await api("GET /metrics")).text);
  for (const family of ["site_oldest_wait_seconds", "site_sla_breaches_total"]) {
    expect(Object.keys(samples).filter((name) => name.startsWith(`bayline_${family}{band="minor"`))).toHaveLength(
      MOST_SITES,
    );
  }
  expect(samples).toMatchObject({
    "bayline_sites_omitted{}": 400 - MOST_SITES,
    'bayline_orders{band="minor",state="waiting"}': 400,
    'bayline_events_total{band="minor",type="enqueued"}': 400,
  });
  const trends = (await api("GET /v1/trends?site=s99")).body;
  expect(trends.backlog.at(-1).minor).toBe(1);
});

test("the backlog's samples reach back a week, and take no more room as time goes on", async () => {
  const { api, producer, queue, advance } = await openServer();
  for (let hour = 0; hour < 10 * 24; hour++) {
    if (hour % 24 === 0) await producer.enqueue(order(`day-${hour / 24}`, "minor"));
    await sampleBacklog(queue);
    await advance(HOUR);
  }
  const { backlog } = (await api("GET /v1/trends")).body;
  expect(backlog).toHaveLength(7 * 24 + 1);
  expect(backlog[0]).toEqual({ at: new Date(START + 3 * DAY).toISOString(), critical: 0, major: 0, minor: 4 });
  expect(backlog.at(-1).minor).toBe(10);
  expect(await rawClient().hlen(storeOf(queue).key("trends"))).toBeLessThan(10 * 24);
});

test("the board's chart counts an order's wait once, however often it goes back", async () => {
  const { api, producer, dispatcher, advance } = await openServer();
  const waits = async () => (await api("GET /v1/trends")).body.waits.major.filter(({ count }) => count > 0);
  await producer.enqueue(order("back", "major"));
  await advance(HOUR);
  await dispatcher.release(await dispatcher.claim());
  await dispatcher.release(await dispatcher.claim());
  expect(await waits()).toEqual([{ upToMs: HOUR, count: 1 }]);
  await advance(5 * HOUR);
  await dispatcher.complete(await dispatcher.claim());
  await producer.reopen("back");
  await dispatcher.claim();
  expect(await waits()).toEqual([{ upToMs: HOUR, count: 1 }]);
});
