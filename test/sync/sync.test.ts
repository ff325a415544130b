import { Assigner, connect, Producer, Roster, Scheduler } from "bayline";
import { describe, expect, test, vi } from "vitest";
import { storeOf, withContext } from "../../packages/store/src/index.ts";
import { checkAgreement } from "../support/agreement.ts";
import { afterUse, DAY, HOUR, idsOf, openQueue, order, rawClient, START, sharedRedisUrl } from "../support/index.ts";

const iso = (ms) => new Date(ms).toISOString();
const reasonsOf = ({ review }) => review.map(({ orderId, reason }) => `${orderId} ${reason}`);
const reason = "seen on the lift";

/** A queue that has synced `rows`. Its `sync` checks the dry run, the indexes, and that the same rows again do nothing. */
async function synced(rows, options = {}) {
  const opened = await openQueue();
  const { queue, producer } = opened;
  async function sync(next, more = {}) {
    const before = await queue.events();
    const foreseen = await producer.sync(next, { ...options, ...more, dryRun: true });
    expect(await queue.events()).toEqual(before);
    const result = await producer.sync(next, { ...options, ...more });
    expect(foreseen).toEqual({ ...result, dryRun: true });
    const events = await queue.events();
    expect((await producer.sync(next, { ...options, ...more })).changes).toEqual([]);
    expect(await queue.events()).toEqual(events);
    expect(await checkAgreement(queue)).toEqual([]);
    return result;
  }
  await sync(rows);
  return { ...opened, sync };
}

async function giveTo(queue, mechanic) {
  await new Roster(queue).add({ name: mechanic, site: "reno" });
  await new Assigner(queue).next({ mechanic });
}

test("every field follows its row", async () => {
  const first = {
    sites: ["reno"],
    skills: ["air"],
    summary: "Squeal",
    slaDeadline: START + DAY,
    data: { miles: 1, note: "x" },
  };
  const { queue, sync, advance } = await synced([order("A", "minor", { ...first, reportedAt: START - DAY })]);
  await advance(HOUR);
  const fields = { vehicle: "9", sites: ["elko"], severityScore: 50, estimatedMinutes: 30, data: { miles: 2 } };
  const { changes } = await sync([order("A", "major", { ...fields, reportedAt: START })]);
  const expected = {
    ...fields,
    severityBand: "major",
    skills: [],
    summary: null,
    reportedAt: iso(START),
  };
  expect(await queue.get("A")).toMatchObject({ ...expected, slaDeadline: iso(START + HOUR + 3 * DAY) });
  expect(Object.fromEntries(changes[0].fields.map(({ field, to }) => [field, to]))).toEqual({
    ...expected,
    slaDeadline: null,
  });
});

test("a foreman's correction stands until the source changes that field, even within data", async () => {
  const { queue, producer, sync } = await synced([order("A", "minor", { summary: "Noise", data: { miles: 1 } })]);
  await producer.update("A", { summary: "Wheel bearing", data: { miles: 1, photo: "p.jpg" } });
  await sync([order("A", "minor", { summary: "Noise", data: { miles: 2 } })]);
  expect(await queue.get("A")).toMatchObject({ summary: "Wheel bearing", data: { miles: 2, photo: "p.jpg" } });
  await sync([order("A", "minor", { summary: "Hub", data: { miles: 2 } })]);
  expect((await queue.get("A")).summary).toBe("Hub");
});

test("a job that the source has closed frees its mechanic, and has the source's time and person", async () => {
  const { queue, sync, advance } = await synced([order("A", "major"), order("B", "minor")]);
  await giveTo(queue, "m-1");
  await advance(DAY);
  await sync([{ orderId: "A", status: "completed", closedAt: START + HOUR, closedBy: "Vendor" }], { by: "feed" });
  expect(await queue.get("A")).toMatchObject({ state: "completed", closedAt: iso(START + HOUR), closedBy: "Vendor" });
  const event = (await queue.history("A")).at(-1);
  expect(event).toMatchObject({
    type: "completed",
    at: iso(START + DAY),
    closedAt: iso(START + HOUR),
    by: "feed",
    closedBy: "Vendor",
  });
  expect(event.override).toBeUndefined();
  expect((await new Assigner(queue).next({ mechanic: "m-1" })).order.orderId).toBe("B");
});

test("planned work that comes off hold at its source still waits for its day", async () => {
  const planned = (status, band = "minor") => [order("A", band, { status, notBefore: START + 7 * DAY })];
  const { queue, sync } = await synced(planned("on-hold"));
  const { changes } = await sync(planned("open"));
  expect(changes[0].fields).toEqual([{ field: "deferredFor", from: "hold", to: "not-due" }]);
  expect(await queue.get("A")).toMatchObject({ deferredFor: "not-due", deferredUntil: iso(START + 7 * DAY) });

  await sync(planned("on-hold"));
  const raised = await sync(planned("open", "critical"));
  expect(raised.changes[0].fields[0]).toEqual({ field: "state", from: "deferred", to: "waiting" });
  expect((await queue.get("A")).state).toBe("waiting");
});

test("an out-of-service flag is set by a row, and taken off only by a person", async () => {
  const { queue, producer, sync } = await synced([order("A", "minor")]);
  await producer.defer("A", { reason });
  await sync([order("A", "minor", { outOfService: true })]);
  expect(await queue.get("A")).toMatchObject({ outOfService: true, severityBand: "critical", state: "waiting" });
  const cleared = await sync([order("A", "minor")]);
  expect(reasonsOf(cleared)).toEqual(["A out-of-service"]);
  expect(cleared.review[0].message).toContain("by editing the order and saying why.");
  expect(await queue.get("A")).toMatchObject({ outOfService: true, severityBand: "critical" });
  await producer.update("A", { outOfService: false }, { force: true, reason });
  expect(reasonsOf(await sync([order("A", "minor")]))).toEqual([]);
  expect((await queue.get("A")).severityBand).toBe("minor");
});

test("a change that would take a job from its mechanic waits until they let it go", async () => {
  const { queue, producer, sync } = await synced([order("A", "major", { sites: ["reno"] })]);
  await giveTo(queue, "m-1");
  const row = order("A", "major", { sites: ["reno", "elko"], skills: ["weld"] });
  expect((await sync([row])).review).toMatchObject([{ reason: "with-mechanic", field: "skills" }]);
  expect(await queue.get("A")).toMatchObject({ mechanic: "m-1", sites: ["reno", "elko"], skills: [] });
  await producer.release("A", { mechanic: "m-1" });
  expect((await sync([row])).review).toEqual([]);
  expect((await queue.get("A")).skills).toEqual(["weld"]);
});

describe("where rows were merged", () => {
  const row = (id, band, more = {}) =>
    order(id, band, { vehicle: "7", defectKey: "brakes", summary: `Report ${id}`, ...more });

  test("each changes only its own report", async () => {
    const { queue, sync } = await synced([
      row("A", "major", { skills: ["air"] }),
      row("B", "minor", { skills: ["air", "weld"] }),
    ]);
    await sync([row("A", "major", { skills: ["air"] }), row("B", "minor", { summary: "Squeal", estimatedMinutes: 5 })]);
    expect(await queue.get("A")).toMatchObject({ summary: "Report A", skills: ["air"], estimatedMinutes: null });
    expect(await queue.reports("A")).toMatchObject([{ summary: "Report A" }, { summary: "Squeal", skills: [] }]);
  });

  test("one raises the order, and can't lower it past another", async () => {
    const { queue, sync } = await synced([row("A", "major"), row("B", "minor")]);
    await sync([row("A", "major"), row("B", "critical")]);
    expect(await queue.get("A")).toMatchObject({ severityBand: "critical", summary: "Report B" });
    expect(reasonsOf(await sync([row("A", "minor"), row("B", "critical")]))).toEqual(["A lower-band"]);
    expect((await queue.get("A")).severityBand).toBe("critical");
    await sync([row("A", "minor"), row("B", "minor")]);
    expect((await queue.get("A")).severityBand).toBe("minor");
  });

  test("the order closes when all have, and reopens when one does", async () => {
    const { queue, sync, advance } = await synced([row("A", "minor"), row("B", "critical"), row("C", "minor")]);
    await advance(DAY);
    const [done, dropped] = [{ status: "completed", closedAt: START + HOUR }, { status: "cancelled" }];
    expect((await sync([row("A", "minor", done), row("B", "critical"), row("C", "minor", dropped)])).review).toEqual(
      [],
    );
    expect((await queue.get("A")).state).toBe("waiting");
    expect((await queue.reports("A"))[2].withdrawnAt).not.toBeNull();
    await sync([row("B", "critical", dropped)]);
    expect(await queue.get("A")).toMatchObject({ state: "completed", closedAt: iso(START + HOUR) });
    await sync([row("C", "minor")]);
    expect((await queue.get("A")).state).toBe("waiting");
    expect((await queue.reports("A"))[2].withdrawnAt).toBeNull();
  });

  test("a report that came from elsewhere keeps the order open, and a person is told", async () => {
    const { queue, producer, sync } = await synced([row("A", "minor")]);
    await producer.enqueue(row("driver", "minor", { outOfService: true }));
    expect(reasonsOf(await sync([row("A", "minor", { status: "completed" })]))).toEqual(["A other-reports"]);
    expect(await queue.get("A")).toMatchObject({ state: "waiting", outOfService: true });
  });

  test("the order moves to another vehicle only once all have", async () => {
    const { queue, sync } = await synced([row("A", "minor"), row("B", "minor")]);
    expect(reasonsOf(await sync([row("A", "minor", { vehicle: "8" }), row("B", "minor")]))).toEqual([
      "A other-reports",
    ]);
    await sync([row("A", "minor", { vehicle: "8" }), row("B", "minor", { vehicle: "8" })]);
    expect((await queue.get("A")).vehicle).toBe("8");
  });

  test("a new row does not join an order that the same sync closes, which then can't reopen beside it", async () => {
    const { queue, sync } = await synced([row("A", "minor")]);
    await sync([row("B", "major"), row("A", "minor", { status: "completed" })]);
    expect(idsOf(await queue.list())).toEqual(["B"]);
    expect(reasonsOf(await sync([row("A", "minor")]))).toEqual(["A defect-already-open"]);
  });
});

test("for an order that no sync or import has seen, a person's change wins, and the source's other changes apply", async () => {
  const { queue, producer, sync } = await synced([]);
  await producer.enqueueMany(
    ["A", "B", "C", "D"].map((id) => order(id, "major", { summary: "Noise", skills: ["air"] })),
  );
  await producer.update("A", { summary: "Wheel bearing" });
  await producer.retune([{ orderId: "A", severityBand: "minor" }], { reason });
  await producer.complete("B");
  await producer.complete("C");
  await producer.reopen("C");
  const row = (id, more) => order(id, "major", { summary: "Loud noise", sites: ["reno"], ...more });
  const result = await sync([
    row("A", {}),
    row("B", {}),
    row("C", { status: "completed" }),
    row("D", { status: "completed" }),
  ]);
  expect(result.review).toEqual([]);
  expect(await Promise.all(["A", "B", "C", "D"].map((id) => queue.get(id)))).toMatchObject([
    { summary: "Wheel bearing", severityBand: "minor", sites: ["reno"], skills: ["air"] },
    { state: "completed" },
    { state: "waiting", summary: "Loud noise" },
    { state: "completed" },
  ]);
});

describe("a row that is missing", () => {
  const rows = Array.from({ length: 10 }, (_, n) => order(`R${n}`, n === 0 ? "critical" : "minor"));
  const closing = { closeMissing: true };

  test("changes nothing, unless asked; then a critical is only listed, and another source's order is left", async () => {
    const { queue, producer, sync } = await synced(rows, { source: "fleet" });
    await producer.sync([order("other", "minor")], { source: "dvir" });
    expect((await sync(rows.slice(2))).changes).toEqual([]);
    expect(reasonsOf(await sync(rows.slice(2), closing))).toEqual(["R0 missing-critical"]);
    expect(await queue.get("R1")).toMatchObject({ state: "cancelled", reason: "it is missing from its source" });
    expect(await queue.list()).toHaveLength(10);
    await sync(rows, closing);
    expect(await queue.list()).toHaveLength(11);
    await expect(producer.sync([], closing)).rejects.toMatchObject({ field: "source" });
  });

  test("is not closed if over a fifth are, or a row is bad, unless forced", async () => {
    const { queue, sync } = await synced(rows, { source: "fleet" });
    expect((await sync(rows.slice(0, 7), closing)).missing.refused).toMatch(/3 of the source's 10 .* over a fifth/);
    expect((await sync([...rows.slice(0, 9), { orderId: "X" }], closing)).missing.refused).toMatch(/1 bad row/);
    expect(await queue.list()).toHaveLength(10);
    await sync([...rows.slice(0, 6), { orderId: "R6" }], { ...closing, force: true });
    expect(idsOf(await queue.list())).toEqual(idsOf(rows.slice(0, 7)));
  });
});

test("bad rows are listed by their place, and the others go in", async () => {
  const { queue, producer, sync } = await synced([]);
  await producer.sync([order("theirs", "minor")], { source: "dvir" });
  const { badRows, outcomes, review } = await sync(
    [
      null,
      order("A", "minor", { status: "pending" }),
      order("B", "minor", { status: "completed" }),
      order("B", "minor", { summary: "Horn" }),
      order("B", "minor", { summary: "Wiper" }),
      order("C", "minor", { reportedAt: START + DAY }),
      order("theirs", "minor", { vehicle: "another" }),
    ],
    { source: "fleet" },
  );
  expect(badRows.map(({ index, field }) => `${index} ${field}`)).toEqual([
    "0 a row",
    "1 status",
    "4 orderId",
    "5 reportedAt",
  ]);
  expect(outcomes).toMatchObject({ created: 1, rejected: 4 });
  expect(review).toMatchObject([{ index: 6, reason: "other-source" }]);
  expect((await queue.get("B")).summary).toBe("Horn");
});

/** Another connection to the same queue, which calls `before` ahead of each of its writes. */
async function interrupted(queue, before) {
  const other = await connect({ redis: sharedRedisUrl(), queue: queue.name, clock: "manual" });
  afterUse(() => other.close());
  const store = storeOf(other);
  const write = store.write.bind(store);
  let count = 0;
  vi.spyOn(store, "write").mockImplementation(async (...args) => {
    await before(count++);
    return write(...args);
  });
  return new Producer(other);
}

test("a job that a mechanic takes while the sync is under way is not moved", async () => {
  const { queue } = await synced([order("A", "major", { sites: ["reno"] })]);
  const producer = await interrupted(queue, (count) => count === 0 && giveTo(queue, "m-1"));
  expect(reasonsOf(await producer.sync([order("A", "major", { sites: ["elko"] })]))).toEqual(["A with-mechanic"]);
  expect(await queue.get("A")).toMatchObject({ mechanic: "m-1", sites: ["reno"] });
});

test("a sync that is cut short leaves each order whole, and is finished by running it again", async () => {
  const ids = Array.from({ length: 250 }, (_, n) => `R${n}`);
  const { queue, sync } = await synced(ids.map((id) => order(id, "minor")));
  const rows = [...ids, "new"].map((id) => order(id, "major", { summary: "Hub", status: "on-hold" }));
  const shapes = async () =>
    new Set(
      (await queue.list({ state: "open", limit: 0 })).map((one) => `${one.state} ${one.severityBand} ${one.summary}`),
    );
  const producer = await interrupted(queue, (count) => count > 0 && Promise.reject(new Error("killed")));
  await expect(producer.sync(rows)).rejects.toThrow("killed");
  expect(await shapes()).toEqual(new Set(["waiting minor null", "deferred major Hub"]));
  expect((await sync(rows)).outcomes).toMatchObject({ unchanged: 50, changed: 200, created: 1 });
  expect(await shapes()).toEqual(new Set(["deferred major Hub"]));
});

test("retention forgets a row with its order", async () => {
  const rows = ["A", "B"].map((id) => order(id, "minor", { vehicle: "7", defectKey: "horn" }));
  const { queue, sync, advance } = await synced(rows);
  await sync(rows.map((row) => ({ ...row, status: "completed" })));
  await advance(800 * DAY);
  await new Scheduler(queue).prune();
  expect(await rawClient().hlen(storeOf(queue).key("lastRows"))).toBe(0);
});

test("once two orders have swapped vehicles, a report of their defect joins the one for its own vehicle", async () => {
  const row = (id, vehicle) => order(id, "minor", { vehicle, defectKey: "brakes" });
  const { producer, sync } = await synced([row("A", "7"), row("B", "8")]);
  await sync([row("A", "8"), row("B", "7")]);
  expect(await producer.enqueue(row("C", "8"))).toMatchObject({ outcome: "merged", orderId: "A" });
  expect(await producer.enqueue(row("D", "7"))).toMatchObject({ outcome: "merged", orderId: "B" });
});

test("an order that is reopened on another vehicle takes in no report for its old one", async () => {
  const row = (id, vehicle) => order(id, "minor", { vehicle, defectKey: "brakes" });
  const { producer, sync } = await synced([row("A", "7")]);
  await sync([{ orderId: "A", status: "completed" }]);
  await sync([{ ...row("A", "8"), status: "open" }]);
  expect(await producer.enqueue(row("B", "7"))).toMatchObject({ outcome: "created" });
});

test("an order stays closed if the row that would reopen it is refused", async () => {
  const sites = ["reno", "elko"];
  const { queue, sync } = await synced([order("A", "minor", { sites })]);
  await sync([order("A", "minor", { sites, status: "completed" })]);
  const reno = new Producer(withContext(queue, { name: "reno", sites: ["reno"] }));
  const result = await reno.sync([order("A", "minor", { sites: ["reno"], status: "open" })]);
  expect(result.outcomes).toMatchObject({ rejected: 1 });
  expect((await queue.get("A")).state).toBe("completed");
});
