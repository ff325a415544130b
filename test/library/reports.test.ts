import { Dispatcher, Scheduler } from "bayline";
import { expect, test } from "vitest";
import { checkAgreement } from "../support/agreement.ts";
import { DAY, HOUR, idsOf, openQueue, START } from "../support/index.ts";

const DEFECT = { vehicle: "601", defectKey: "brakes" };
const D1 = { ...DEFECT, orderId: "D1", severityBand: "minor", summary: "Slight squeal", sites: ["Boise"] } as const;
const D2 = {
  ...DEFECT,
  orderId: "D2",
  outOfService: true,
  summary: "Air line burst",
  sites: ["Reno"],
  skills: ["Bremsen für LKW"],
  data: { photo: "https://photos.example/1.jpg", sizes: [], mm: 0.1234567890123456 },
} as const;
const reason = "a reason";

async function withSquealOnHold() {
  const fleet = await openQueue();
  await fleet.producer.enqueue(D1);
  await fleet.producer.defer("D1", { reason: "pads on order" });
  await fleet.advance(HOUR);
  return fleet;
}

test("an out-of-service report turns a squeal on hold into work that its own site can claim", async () => {
  const { queue, producer } = await withSquealOnHold();
  expect(await producer.enqueue(D2)).toEqual({ orderId: "D1", outcome: "merged", state: "waiting" });
  expect(await new Dispatcher(queue, { site: "reno" }).claim()).toBeNull();
  const claim = await new Dispatcher(queue, { site: "reno", skills: ["BREMSEN FÜR LKW"] }).claim();
  expect(claim?.order).toMatchObject({
    orderId: "D1",
    summary: "Air line burst",
    sites: ["Boise", "Reno"],
    outOfService: true,
    reportedAt: new Date(START).toISOString(),
  });
  expect(await queue.reports("D2")).toMatchObject([
    { ...D1, skills: [], data: null, outOfService: false, raised: false },
    { ...D2, severityBand: "critical", raised: true, reportedAt: new Date(START + HOUR).toISOString() },
  ]);
  expect(await checkAgreement(queue)).toEqual([]);
});

test("a worse report under the same id is kept too, and an order for any site stays so", async () => {
  const { queue, producer } = await openQueue();
  await producer.enqueue({ ...D1, sites: [] });
  expect(await queue.reports("D1")).toMatchObject([{ summary: "Slight squeal", slaDeadline: null }]);
  await producer.enqueue({ ...D2, orderId: "D1" });
  expect(await queue.get("D1")).toMatchObject({ summary: D2.summary, sites: [], skills: D2.skills, amended: true });
  expect((await queue.reports("D1")).map(({ data }) => data)).toEqual([null, D2.data]);
  expect(await queue.reports("unknown")).toEqual([]);
});

test("a new report is compared with the present band, and an old one sent again undoes no retune", async () => {
  const { queue, producer } = await openQueue();
  const report = (orderId) => producer.enqueue({ ...DEFECT, orderId, severityScore: 99 });
  const lower = () => producer.retune([{ orderId: "A", severityBand: "minor" }], { reason });
  await report("A");
  await lower();
  await report("B");
  expect((await queue.get("A"))?.severityBand).toBe("critical");
  await lower();
  expect([(await report("A")).outcome, (await report("B")).outcome]).toEqual(["duplicate", "duplicate"]);
  expect((await queue.get("A"))?.severityBand).toBe("minor");
});

test("a retune to critical ends a hold, and a report with its own notBefore ends it then", async () => {
  const retuned = await withSquealOnHold();
  await retuned.producer.retune([{ orderId: "D1", severityBand: "critical" }], { reason });
  expect(idsOf(await retuned.queue.list())).toEqual(["D1"]);

  const { queue, producer, advance } = await withSquealOnHold();
  expect((await producer.enqueue({ ...D2, notBefore: START + 2 * HOUR })).state).toBe("deferred");
  await advance(HOUR);
  expect(idsOf(await queue.list())).toEqual(["D1"]);
});

test("a worker that claimed the squeal can't close the burst air line", async () => {
  const { queue, producer, dispatcher } = await openQueue();
  await producer.enqueue(D1);
  const claim = await dispatcher.claim();
  await producer.enqueue(D2);
  await expect(dispatcher.complete(claim, { resolution: "not-needed" })).rejects.toMatchObject({ code: "STALE_TOKEN" });
  expect(await queue.get("D1")).toMatchObject({ state: "waiting", failures: 0 });
});

test("cancelling a merged report withdraws it alone, and cancelling the order that it raised needs force", async () => {
  const { queue, producer } = await withSquealOnHold();
  await producer.enqueue(D2);
  await expect(producer.cancel("D1", { reason })).rejects.toThrow("raised by report D2");
  expect(await producer.cancel("D2", { reason })).toMatchObject({ state: "waiting", outOfService: true });
  expect((await queue.reports("D1")).map(({ withdrawnAt }) => withdrawnAt)).toEqual([null, expect.any(String)]);
  await expect(producer.cancel("D2", { reason })).rejects.toThrow("already withdrawn");
  await producer.cancel("D1", { reason, force: true });
  expect((await queue.history("D1")).slice(-2)).toMatchObject([
    { type: "withdrawn", reportId: "D2", state: "waiting" },
    { type: "cancelled", override: true },
  ]);
});

test("an order moves to the right vehicle with its id, age and defect, and the feed's old row stays harmless", async () => {
  const { queue, producer, advance } = await openQueue();
  await producer.enqueue(D1);
  await producer.locate("610", "away");
  await advance(DAY);
  expect(await producer.update("D1", { vehicle: "610", summary: "Slight squeal" })).toMatchObject({
    vehicle: "610",
    vehicleAway: true,
    reportedAt: new Date(START).toISOString(),
  });
  const { change, before, after } = (await queue.history("D1")).at(-1);
  expect({ change, before, after }).toEqual({
    change: "vehicle",
    before: { vehicle: "601" },
    after: { vehicle: "610" },
  });
  expect((await producer.enqueue(D1)).outcome).toBe("duplicate");
  expect((await producer.enqueue({ ...D1, orderId: "on 601" })).outcome).toBe("created");
  expect((await producer.enqueue({ ...D1, orderId: "on 610", vehicle: "610" })).orderId).toBe("D1");
  expect(await checkAgreement(queue)).toEqual([]);
});

test("only force and a reason take off an out-of-service flag, and the same report does not put it back", async () => {
  const { queue, producer } = await openQueue();
  await producer.enqueue(D2);
  for (const outOfService of [false, null]) {
    await expect(producer.update("D2", { outOfService }, { reason })).rejects.toThrow("needs force and reason");
  }
  await expect(producer.update("D2", { outOfService: false }, { force: true })).rejects.toThrow("reason is required");
  await producer.update("D2", { outOfService: false }, { force: true, reason });
  await producer.enqueue(D2);
  expect(await queue.get("D2")).toMatchObject({ outOfService: false, severityBand: "critical" });
  expect(await queue.history("D2")).toMatchObject([
    { type: "enqueued", outOfService: true },
    { type: "updated", outOfService: false, override: true, reason },
  ]);
});

test("marking an order out of service makes it critical, and its event has the old and new values", async () => {
  const { queue, producer } = await withSquealOnHold();
  const slaDeadline = new Date(START + DAY).toISOString();
  const marked = await producer.update("D1", { outOfService: true, slaDeadline, sites: null });
  expect(marked).toMatchObject({ severityBand: "critical", state: "waiting" });
  await producer.update("D1", { outOfService: true, sites: [] });
  const updates = (await queue.history("D1")).filter(({ type }) => type === "updated");
  expect(updates).toMatchObject([
    {
      before: { outOfService: false, slaDeadline: new Date(START + 30 * DAY).toISOString(), sites: ["Boise"] },
      after: { outOfService: true, slaDeadline, sites: [] },
    },
  ]);
});

test("hundreds of reports are all kept, and retention deletes them with their order", async () => {
  const { queue, producer, advance } = await openQueue();
  const many = Array.from({ length: 230 }, (_, index) => ({ ...D1, orderId: `R${index}` }));
  await producer.enqueueMany(many);
  expect(idsOf(await queue.reports("R0"))).toEqual(idsOf(many));
  await producer.complete("R0");
  await advance(732 * DAY);
  expect(await new Scheduler(queue).prune()).toEqual({ pruned: 1 });
  expect(await queue.reports("R7")).toEqual([]);
  expect(await checkAgreement(queue)).toEqual([]);
});
