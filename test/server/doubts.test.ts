import { expect, test } from "vitest";
import { HOUR, order } from "../support/index.ts";
import { openServer } from "../support/server.ts";

test("a doubt says that a report raises an order, or ends its hold, exactly when it then does", async () => {
  const { queue, producer, api } = await openServer();
  const severities = [
    { severityBand: "minor" },
    { severityBand: "major" },
    { severityScore: 80 },
    { severityBand: "critical", outOfService: true },
  ];
  const pairs = severities.flatMap((first) => severities.map((second) => [first, second]));
  for (const [place, [first, second]] of pairs.entries()) {
    const [joins, vehicle] = [`RO-${place}`, `T-${place}`];
    await producer.enqueue({ orderId: joins, vehicle, ...first });
    const before = await producer.defer(joins, { reason: "parts" });
    const { doubts } = (await api(`GET /v1/doubts?${new URLSearchParams({ joins, ...second })}`)).body;
    await producer.enqueue({ orderId: `again-${place}`, vehicle, ...second }, { joins });
    const after = await queue.get(joins);
    const isRaised = after.severityBand !== before.severityBand || after.outOfService !== before.outOfService;
    const happened = after.state === "waiting" ? ["ends-hold"] : isRaised ? ["raises"] : [];
    expect([first, second, after.reports, doubts.map(({ kind }) => kind)]).toEqual([first, second, 2, happened]);
  }
});

test("in an empty queue, a site is asked about only if it is spelt almost like one named before it", async () => {
  const { api } = await openServer();
  const sites = [
    "Reno",
    "Elko",
    "RENO",
    "Rneo",
    "Elkoo",
    "Bay 1",
    "Bay 2",
    "Bay 12",
    "East",
    "Edge",
    "Tire shop",
    "Fire shop",
  ];
  const { doubts } = (await api(`GET /v1/doubts?${new URLSearchParams(sites.map((site) => ["site", site]))}`)).body;
  expect(doubts.map(({ message }) => message)).toEqual([
    "“Rneo” is spelt almost like “Reno”.",
    "“Elkoo” is spelt almost like “Elko”.",
  ]);
});

test("a report joins only an open order of its own vehicle that its sender may see, and only once", async () => {
  const { queue, producer, api, token } = await openServer();
  await producer.enqueueMany([order("1", "minor", { sites: ["elko"] }), order("closed", "minor")]);
  await producer.complete("closed");
  const report = order("again", "major", { vehicle: "TRUCK-1" });
  const reno = await token("reno", "producer", ["reno"]);
  const refusals = [
    await reno.api("POST /v1/orders?joins=1", report),
    await api("POST /v1/orders?joins=closed", report),
    await api("POST /v1/orders?joins=1", { ...report, vehicle: "other" }),
  ];
  expect(refusals.map(({ body }) => body.refusal.name)).toEqual(["noSuchOrder", "orderClosed", "otherVehicle"]);
  expect((await api("POST /v1/orders?joins=1", [report])).body).toMatchObject({ status: 400, field: "joins" });
  expect((await reno.api("GET /v1/doubts?joins=1&cancels=1&outOfService=true")).body).toEqual({ doubts: [] });
  for (const outcome of ["merged", "duplicate"]) {
    expect((await api("POST /v1/orders?joins=1", report)).body).toMatchObject({ orderId: "1", outcome });
  }
  expect(await queue.get("1")).toMatchObject({ reports: 2, severityBand: "major" });
});

test("a count is the length of its list", async () => {
  const { queue, producer, advance } = await openServer();
  const bands = ["critical", "major", "minor"] as const;
  await producer.enqueueMany(
    Array.from({ length: 30 }, (_, n) =>
      order(`${n}`, bands[n % 3], { sites: n % 5 ? [n % 2 ? "reno" : "elko"] : [], outOfService: n % 9 === 0 }),
    ),
  );
  for (const id of ["1", "2", "3"]) await producer.defer(id, { reason: "parts" });
  for (const id of ["4", "5", "7"]) await producer.complete(id);
  await advance(30 * HOUR);
  const filters = [
    {},
    { lane: "escalated" },
    { state: "open", bands: ["major"] },
    { state: "deferred" },
    { state: "closed" },
    { only: "breached" },
    { only: "out-of-service" },
    { vehicle: "truck-7", state: "closed" },
  ];
  for (const options of filters.flatMap((filter) => [filter, { ...filter, site: "reno" }])) {
    expect([options, await queue.count(options)]).toEqual([options, (await queue.list(options)).length]);
  }
});
