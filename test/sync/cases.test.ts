// What once went wrong, each as a shop would meet it.
import { Assigner, LIMITS, Producer, Roster, report, Scheduler } from "bayline";
import { describe, expect, test } from "vitest";
import { syncFile } from "../../packages/intake/src/index.ts";
import { importOrders, streamOf } from "../../packages/intake/test/files.ts";
import { syncEntries } from "../../packages/producer/src/index.ts";
import { storeOf, withContext } from "../../packages/store/src/index.ts";
import { checkAgreement } from "../support/agreement.ts";
import { DAY, HOUR, idsOf, openQueue, order, rawClient, START } from "../support/index.ts";

const iso = (ms) => new Date(ms).toISOString();
const reasonsOf = ({ review }) => review.map(({ orderId, reason }) => `${orderId} ${reason}`);
const reason = "seen on the lift";
const [FLEET, TIRES] = [{ source: "fleet" }, { source: "tires" }];
const leak = (id, band, more = {}) => order(id, band, { vehicle: "T1", defectKey: "leak", ...more });

async function open() {
  const opened = await openQueue();
  const read = (lines, { mapping = {}, ...options } = {}) =>
    syncFile(opened.queue, streamOf(lines.join("\n")), { ...options, mapping: { timezone: "UTC", ...mapping } });
  return { ...opened, read };
}

async function startWork(queue, producer, orderId) {
  await new Roster(queue).add({ name: "m-1", site: "reno", skills: ["brakes"] });
  await new Assigner(queue).next({ mechanic: "m-1" });
  await producer.start(orderId, { mechanic: "m-1" });
}

describe("a source changes only its own orders", () => {
  test.each(["T9,minor,Wiper,Closed", "T9,minor,Wiper,Open", "T9,critical,Wiper,On hold"])(
    "the row %s leaves alone another truck's order that was added by hand under its id",
    async (cells) => {
      const { queue, producer, read } = await open();
      await producer.enqueue({ orderId: "1042", vehicle: "T7", outOfService: true });
      const before = await queue.get("1042");
      expect(reasonsOf(await read(["WO,Unit,Severity,Defect,Status", `1042,${cells}`]))).toEqual([
        "1042 other-vehicle",
      ]);
      expect(await queue.get("1042")).toEqual(before);
    },
  );

  test("another source can raise an order on the same truck, once, and can't lower or close it", async () => {
    const { queue, producer } = await open();
    await producer.sync([order("1", "major")], FLEET);
    for (const status of ["open", "completed"]) {
      expect(reasonsOf(await producer.sync([order("1", "minor", { status })], TIRES))).toEqual(["1 other-source"]);
    }
    expect(await queue.get("1")).toMatchObject({ state: "waiting", severityBand: "major", source: "fleet" });
    expect((await producer.sync([order("1", "critical")], TIRES)).review).toEqual([]);
    expect(await queue.get("1")).toMatchObject({ severityBand: "critical", source: "fleet" });
    await producer.retune([{ orderId: "1", severityBand: "major" }], { reason });
    expect(await producer.sync([order("1", "critical")], TIRES)).toMatchObject({ changes: [], review: [] });
  });

  test("a renamed source's rows wait until a person hands its orders over, and need no second sending", async () => {
    const { queue, producer } = await open();
    await producer.sync([order("1", "critical"), order("2", "minor")], FLEET);
    await producer.sync([order("1", "critical", { status: "completed" })], { source: "Fleetio" });
    expect(await producer.setSource("Fleetio", { from: "FLEET" }, { by: "office" })).toEqual({ handedOver: 2 });
    expect((await queue.history("2")).at(-1)).toMatchObject({ by: "office", after: { source: "Fleetio" } });
    await producer.sync([], { source: "fleetio" });
    expect(await queue.get("1")).toMatchObject({ state: "completed", source: "Fleetio" });
    expect(await queue.review()).toEqual([]);
    await expect(producer.setSource("fleet", { orderIds: ["2", "none"] })).rejects.toMatchObject({ code: "NOT_FOUND" });
    expect((await queue.get("2")).source).toBe("Fleetio");
  });
});

describe("a row never undoes what its source has not seen", () => {
  test.each(["minor", "major"])("a %s row lowers no order that was reported again as critical", async (band) => {
    const { queue, producer } = await open();
    await producer.enqueue(order("C", "minor", { summary: "Squeal" }));
    await producer.enqueue(order("C", "critical", { summary: "Air line burst" }));
    const before = [await queue.get("C"), await queue.reports("C")];
    for (const _night of [1, 2]) {
      expect(reasonsOf(await producer.sync([order("C", band, { summary: "Squeal" })]))).toEqual(["C lower-band"]);
    }
    expect([await queue.get("C"), await queue.reports("C")]).toEqual(before);
  });

  async function groundedAtHourSix() {
    const opened = await open();
    await opened.producer.sync([order("A", "minor")]);
    await opened.advance(6 * HOUR);
    await opened.producer.enqueue(order("A", "minor", { outOfService: true }));
    await opened.advance(2 * HOUR);
    return opened;
  }

  test("a closing from before the truck was grounded is left for a person, and a later one completes it", async () => {
    const { queue, producer } = await groundedAtHourSix();
    const closedAt = (hour) => producer.sync([order("A", "minor", { closedAt: START + hour * HOUR })]);
    for (const hour of [1, 99]) expect(reasonsOf(await closedAt(hour))).toEqual(["A unseen-critical"]);
    expect(await queue.get("A")).toMatchObject({ state: "waiting", outOfService: true });
    expect((await closedAt(7)).review).toEqual([]);
    expect(await queue.get("A")).toMatchObject({ state: "completed", closedAt: iso(START + 7 * HOUR) });
  });

  test("a closing with no time of day counts once a sync since has had the row open", async () => {
    const { queue, read } = await groundedAtHourSix();
    const night = (cells) => read(["WO,Unit,Severity,Status,Date closed", `A,truck-A,minor,${cells}`]);
    expect(reasonsOf(await night("Completed,2026-01-01"))).toEqual(["A unseen-critical"]);
    await night("Open,");
    expect(reasonsOf(await night("Completed,2025-12-30"))).toEqual(["A unseen-critical"]);
    await night("Completed,2026-01-01");
    expect(await queue.get("A")).toMatchObject({ state: "completed", closedAt: iso(START + 6 * HOUR) });
  });

  test.each([{ status: "on-hold" }, { vehicle: "T9" }, { notBefore: START + DAY }])(
    "%o waits until the row has shown what a person found",
    async (change) => {
      const { queue, producer } = await open();
      await producer.sync([order("A", "minor")]);
      const before = await producer.update("A", { outOfService: true });
      expect(reasonsOf(await producer.sync([order("A", "minor", change)]))).toEqual(["A unseen-critical"]);
      expect(await queue.get("A")).toEqual(before);
      const { review, changes } = await producer.sync([order("A", "minor", { ...change, outOfService: true })]);
      expect([review, changes.length]).toEqual([[], 1]);
    },
  );
});

describe("a critical stays open", () => {
  test("when a closing time that lay ahead has come", async () => {
    const { queue, producer, advance } = await open();
    await producer.sync([order("1", "minor")]);
    await producer.update("1", { outOfService: true });
    const closed = (closedAt) => [order("1", "minor", { status: "completed", closedAt })];
    await producer.sync(closed(START + 5 * DAY));
    await advance(6 * DAY);
    await producer.sync([]);
    expect(reasonsOf(await producer.sync(closed(START + 5 * DAY)))).toEqual(["1 unseen-critical"]);
    await producer.sync(closed(START + 6 * DAY));
    expect((await queue.get("1")).state).toBe("completed");
  });

  test("when a person has reopened it, and the source only corrects its old closing", async () => {
    const { queue, producer, advance } = await open();
    await producer.sync([order("1", "critical")]);
    await advance(HOUR);
    await producer.sync([order("1", "critical", { status: "cancelled", closedAt: START + HOUR })]);
    await advance(HOUR);
    await producer.reopen("1", { reason });
    await advance(HOUR);
    const completed = (closedAt) => producer.sync([order("1", "critical", { status: "completed", closedAt })]);
    expect((await completed(START + HOUR)).review).toMatchObject([{ message: expect.stringContaining("open again") }]);
    expect((await queue.get("1")).state).toBe("waiting");
    await completed(START + 3 * HOUR);
    expect((await queue.get("1")).state).toBe("completed");
  });

  test("when an import has contradicted the closing that a sync left, which an import of the same row leaves", async () => {
    const { queue, producer, read } = await open();
    const file = (row) => ["WO,Unit,Severity,Status", row];
    await read(file("1,T1,minor,Open"));
    await producer.retune([{ orderId: "1", severityBand: "critical" }], { reason });
    await read(file("1,T1,minor,Closed"));
    await read(file("1,T1,minor,Closed"), { way: "import" });
    expect(await queue.review()).toHaveLength(1);
    await read(file("1,T1,critical,Open"), { way: "import" });
    await read(file("2,T2,minor,Open"));
    expect(await queue.get("1")).toMatchObject({ state: "waiting", severityBand: "critical" });
    expect(await queue.review()).toEqual([]);
  });

  test("and waiting, when one wildcard lowers its row and another holds it", async () => {
    const { queue, read } = await open();
    await read(["WO,Unit,Severity,Status", "1,T1,critical,Open"]);
    const mapping = { statuses: { "*": "on-hold" }, bands: { "*": "minor" } };
    expect(reasonsOf(await read(["WO,Unit,Severity,Status", "1,T1,Unrated,Tow"], { mapping }))).toEqual(["1 wildcard"]);
    expect(await queue.get("1")).toMatchObject({ state: "waiting", severityBand: "critical" });
  });
});

describe("a report that is no worse", () => {
  test.each(["enqueue", "sync"])(
    "takes no critical from its mechanic by %s, and keeps its skills itself",
    async (way) => {
      const { queue, producer } = await open();
      await producer.enqueue(leak("A", "critical", { skills: ["brakes"] }));
      await startWork(queue, producer, "A");
      const minor = leak("B", "minor", { skills: ["electrical"] });
      await (way === "sync" ? producer.sync([minor]) : producer.enqueue(minor));
      expect(await queue.get("A")).toMatchObject({ mechanic: "m-1", skills: ["brakes"], reports: 2 });
      expect((await queue.reports("A"))[1].skills).toEqual(["electrical"]);
    },
  );

  test("adds no skill to a critical even as its own row, which is then kept as text and listed", async () => {
    const { queue, producer } = await open();
    const night = (skills) => producer.sync([order("A", "critical", { skills })]);
    await night(["brakes"]);
    expect(reasonsOf(await night(["brakes", "electrical"]))).toEqual(["A unused"]);
    expect(await queue.get("A")).toMatchObject({ skills: ["brakes"], unused: { skills: "electrical" } });
    expect([(await night(["brakes"])).review, (await queue.get("A")).unused]).toEqual([[], null]);
  });

  test("takes back, when it is withdrawn, the skills that only it added", async () => {
    const { queue, producer } = await open();
    await producer.enqueue(leak("A", "major", { skills: ["air"] }));
    await producer.enqueue(leak("B", "minor", { skills: ["AIR", "Schweißen", "weld"] }));
    await producer.enqueue(leak("C", "minor", { skills: ["weld"] }));
    expect((await producer.cancel("B", { reason })).skills).toEqual(["air", "weld"]);
    expect((await producer.cancel("C", { reason })).skills).toEqual(["air"]);
    expect(await checkAgreement(queue)).toEqual([]);
  });
});

describe("the order of rows does not matter", () => {
  const orders = (a, b) => [[[a, b]], [[b, a]], [[a], [b]], [[b], [a]]];

  test.each(orders(leak("A", "critical", { status: "on-hold" }), leak("B", "critical", { outOfService: true })))(
    "a defect waits while any of its rows is open",
    async (...syncs) => {
      const { queue, producer } = await open();
      for (const rows of syncs) await producer.sync(rows);
      expect(await queue.get("A")).toMatchObject({ state: "waiting", outOfService: true });
    },
  );

  test("an open row ends its source's hold, and not a foreman's", async () => {
    const { queue, producer } = await open();
    await producer.sync([leak("A", "major", { status: "on-hold" })]);
    await producer.sync([leak("B", "minor")]);
    expect((await queue.get("A")).state).toBe("waiting");
    await producer.defer("A", { reason });
    await producer.sync([leak("C", "minor")]);
    expect((await queue.get("A")).state).toBe("deferred");
  });

  test("a merged order has its earliest report's time and deadline, from a file or by enqueue", async () => {
    const [filed, enqueued] = [await open(), await open()];
    await filed.read([
      "WO,Unit,Severity,defectKey,Opened,Due",
      "new,T1,major,leak,2025-12-29 08:00,2026-03-01 12:00",
      "old,T1,major,leak,2025-12-08 08:00,2025-12-12 12:00",
    ]);
    const earliest = { reportedAt: "2025-12-08T08:00:00.000Z", slaDeadline: "2025-12-12T12:00:00.000Z" };
    await enqueued.producer.enqueue(leak("new", "major", { slaDeadline: START + 60 * DAY }));
    await enqueued.producer.enqueue(leak("old", "major", earliest));
    for (const { queue } of [filed, enqueued]) expect(await queue.list()).toMatchObject([earliest]);
  });
});

describe("a critical gets in", () => {
  test("with a cell that can't be read kept as text and listed, until someone mends it", async () => {
    const { queue, producer, read } = await open();
    const file = [
      "WO,Unit,Severity,Est hours,Due",
      "1,T1,critical,two or so,",
      "2,T2,minor,two or so,",
      "3,T3,critical,1,2026-02-31",
    ];
    const result = await read(file);
    expect([reasonsOf(result), result.badRows.map(({ line }) => line)]).toEqual([["1 unused", "3 unused"], [3]]);
    expect(await queue.list()).toMatchObject([
      { estimatedMinutes: null, unused: { estimatedMinutes: "two or so" } },
      { slaDeadline: iso(START + 4 * HOUR), unused: { slaDeadline: "2026-02-31" } },
    ]);
    await producer.update("1", { estimatedMinutes: 120 });
    expect(reasonsOf(await read(file))).toEqual(["3 unused"]);
    expect((await read(file.with(3, "3,T3,critical,1,2026-02-28"))).review).toEqual([]);
    expect(await queue.list()).toMatchObject([{ estimatedMinutes: 120, unused: null }, { unused: null }]);
  });

  test.each([
    { skills: Array.from({ length: 17 }, (_, n) => `s${n}`) },
    { reportedAt: START + DAY },
    { severityScore: 101 },
    { data: { dump: "x".repeat(70_000) } },
    { estimate: 90 },
  ])("whatever else is wrong with its row", async (fault) => {
    const { queue, producer } = await open();
    const { review } = await producer.sync([order("A", "critical", fault)]);
    expect(review.map(({ field }) => field)).toEqual(Object.keys(fault));
    expect(Object.keys((await queue.list())[0].unused)).toEqual(Object.keys(fault));
  });

  test("past the limit on combinations of skills, as a new order or a raised one", async () => {
    const { queue, producer } = await open();
    const rows = Array.from({ length: LIMITS.skillGroups }, (_, n) => order(`R${n}`, "minor", { skills: [`s${n}`] }));
    await producer.sync(rows);
    const rare = (id) => order(id, "minor", { outOfService: true, skills: [`rare ${id}`] });
    expect(await producer.enqueue(rare("added"))).toMatchObject({ state: "waiting" });
    const next = [rare("synced"), rare("R1"), order("routine", "minor", { skills: ["new"] })];
    const foreseen = await producer.sync(next, { dryRun: true });
    const result = await producer.sync(next);
    expect(foreseen).toEqual({ ...result, dryRun: true });
    expect(await queue.review()).toMatchObject([{ orderId: "synced", reason: "unused", field: "skills" }]);
    expect([reasonsOf(result), result.badRows.map(({ index }) => index)]).toEqual([["synced unused"], [1, 2]]);
    expect(await queue.list({ bands: ["critical"] })).toMatchObject([
      { orderId: "R1", outOfService: true },
      { skills: [], unused: { skills: "rare added" } },
      { skills: [], unused: { skills: "rare synced" } },
    ]);
  });

  test("when its own import reaches that limit, as a dry run foresees", async () => {
    const { queue, read } = await open();
    const rows = Array.from({ length: LIMITS.skillGroups + 2 }, (_, n) => `R${n},T${n},minor,s${n},`);
    const last = ["A,T1,minor,rare,leak", "B,T1,minor,,leak", "known,T1,minor,s7,", "C,T2,critical,rare,"];
    const file = ["WO,Unit,Severity,Skills,defectKey", ...rows, ...last];
    const foreseen = await read(file, { way: "import", dryRun: true });
    const result = await read(file, { way: "import" });
    expect(foreseen).toEqual({ ...result, dryRun: true });
    expect([reasonsOf(result), result.outcomes]).toMatchObject([["C unused"], { created: 1002, rejected: 4 }]);
    await read(["WO,Unit,Severity", "other,T3,minor"]);
    expect(await queue.review()).toMatchObject([{ orderId: "C", field: "skills" }]);
  });

  test.each(["sync", "enqueue"])("by %s, when it was planned far ahead and comes again out of service", async (way) => {
    const { queue, producer } = await open();
    await producer.sync([order("A", "critical", { notBefore: START + 300 * DAY })]);
    const grounded = order("A", "critical", { outOfService: true });
    await (way === "sync" ? producer.sync([grounded]) : producer.enqueue(grounded));
    expect(idsOf(await queue.list())).toEqual(["A"]);
  });

  test("through its defect's newer order, when its closed row comes back", async () => {
    const { queue, producer } = await open();
    await producer.sync([leak("old", "minor")]);
    await producer.sync([leak("old", "minor", { status: "completed" }), leak("new", "minor")]);
    const rows = [leak("old", "minor", { outOfService: true, summary: "Burst" }), leak("new", "minor")];
    expect((await producer.sync(rows)).changes).toMatchObject([{ index: 0, orderId: "new" }]);
    expect(await queue.list()).toMatchObject([{ orderId: "new", outOfService: true, summary: "Burst" }]);
    expect(await producer.sync(rows)).toMatchObject({ changes: [], review: [] });
    expect(await checkAgreement(queue)).toEqual([]);
  });

  test.each(["minor", "critical"])(
    "and a person is told if that newer order closes while the row, once %s, is still open",
    async (band) => {
      const { queue, producer, advance } = await open();
      await producer.sync([leak("old", band)]);
      await producer.sync([leak("old", band, { status: "completed" }), leak("new", "minor")]);
      await producer.sync([leak("old", "critical")]);
      expect(await queue.attention({ kinds: ["sync-review"] })).toEqual([]);
      await producer.retune([{ orderId: "new", severityBand: "major" }], { reason });
      expect(await producer.sync([leak("old", "critical")])).toMatchObject({ changes: [], review: [] });
      await advance(HOUR);
      await producer.sync([leak("new", "minor", { status: "cancelled" })]);
      expect(await queue.review()).toMatchObject([{ orderId: "old", reason: "closed-but-worse" }]);
      await producer.reopen("old", { reason });
      await producer.sync([]);
      expect(await queue.list()).toMatchObject([{ orderId: "old", severityBand: "critical" }]);
      expect(await queue.review()).toEqual([]);
    },
  );

  test("when an earlier row has its id for another truck", async () => {
    const { queue, producer } = await open();
    const { badRows } = await producer.sync([order("A", "minor"), order("A", "critical", { vehicle: "T9" })]);
    expect([badRows, await queue.list()]).toMatchObject([[{ index: 0 }], [{ vehicle: "T9" }]]);
  });
});

describe("corrections are followed", () => {
  test("of when and how a job closed, which the report then goes by", async () => {
    const { queue, read, advance } = await open();
    await advance(10 * DAY);
    const night = (one, two) =>
      read([
        "WO,Unit,OOS,Opened,Status,Date closed",
        `1,T1,yes,2026-01-05 08:00,${one}`,
        `2,T2,yes,2026-01-05 08:00,${two}`,
      ]);
    await night("Open,", "Open,");
    await night("Completed,2026-01-09 11:00", "Cancelled,2026-01-05 11:00");
    await night("Completed,2026-01-05 11:00", "Completed,2026-01-05 11:00");
    const { total } = await report(queue, { from: "2026-01-01", to: "2026-01-10", timezone: "UTC" });
    expect(total).toMatchObject({ completed: 2, cancelled: 0, outOfServiceHours: 6 });
    expect(await checkAgreement(queue)).toEqual([]);
  });

  test("of the report time of a job that is already closed", async () => {
    const { queue, read, advance } = await open();
    await advance(10 * DAY);
    const night = (cells) => read(["WO,Unit,OOS,Opened,Status,Date closed", `1,T1,yes,${cells}`]);
    await night("2026-01-02 08:00,Open,");
    await night("2026-01-02 08:00,Completed,2026-01-05 11:00");
    expect((await night("2026-01-05 08:00,Completed,2026-01-05 11:00")).changes).toHaveLength(1);
    expect((await night("2026-01-05 08:00,Completed,2026-01-05 11:00")).changes).toEqual([]);
    const { total } = await report(queue, { from: "2026-01-01", to: "2026-01-10", timezone: "UTC" });
    expect(total.outOfServiceHours).toBe(3);
    expect(await checkAgreement(queue)).toEqual([]);
  });

  test("but a closing that was made on the floor stands", async () => {
    const { queue, producer, advance } = await open();
    await producer.sync([order("A", "minor")]);
    await advance(DAY);
    const { order: done } = await producer.complete("A");
    for (const status of ["completed", "cancelled"]) await producer.sync([{ orderId: "A", status, closedAt: START }]);
    expect(await queue.get("A")).toEqual(done);
  });

  test("of a row that went missing and comes back completed", async () => {
    const { queue, producer } = await open();
    await producer.sync([order("A", "minor")], FLEET);
    await producer.sync([], { ...FLEET, closeMissing: true, force: true });
    await producer.sync([{ orderId: "A", status: "completed" }], FLEET);
    expect(await queue.get("A")).toMatchObject({ state: "completed", reason: null });
  });

  test("of an earliest start", async () => {
    const { queue, read } = await open();
    for (const day of ["2026-02-01", "2025-12-31"])
      await read(["WO,Unit,Severity,Earliest start", `A,T1,minor,${day}`]);
    expect(idsOf(await queue.list())).toEqual(["A"]);
  });

  test("a closing date with no time is not before the start of work", async () => {
    const { queue, producer, read, advance } = await open();
    await producer.sync([order("A", "major")]);
    await advance(9 * HOUR);
    await startWork(queue, producer, "A");
    await advance(DAY);
    await read(["WO,Unit,Severity,Date closed", "A,truck-A,major,2026-01-01"]);
    expect((await queue.history("A")).at(-1)).toMatchObject({ closedAt: iso(START + 9 * HOUR), dateOnly: true });
  });

  test("a person corrects the same times, with a reason", async () => {
    const { queue, producer } = await open();
    await producer.enqueue(order("A", "minor"));
    await expect(producer.update("A", { notBefore: START + DAY })).rejects.toMatchObject({ field: "reason" });
    for (const reportedAt of [null, START + DAY]) {
      await expect(producer.update("A", { reportedAt }, { reason })).rejects.toMatchObject({ field: "reportedAt" });
    }
    const older = await producer.update("A", { reportedAt: START - 6 * DAY }, { reason });
    expect(older).toMatchObject({ lane: "major", slaDeadline: iso(START + 24 * DAY) });
    expect((await producer.update("A", { notBefore: START + DAY }, { reason })).state).toBe("deferred");
    expect((await producer.update("A", { notBefore: null }, { reason })).state).toBe("waiting");
    expect(await checkAgreement(queue)).toEqual([]);
  });
});

describe("what is left for a person", () => {
  test("is kept for the sites that it concerns, and only their next sync applies it", async () => {
    const { queue, producer, advance } = await open();
    const row = (more) => order("A", "major", { sites: ["reno"], ...more });
    await producer.sync([row({})], FLEET);
    await startWork(queue, producer, "A");
    for (const _night of [1, 2]) await producer.sync([row({ status: "on-hold" })], FLEET).then(() => advance(DAY));
    const item = { orderId: "A", reason: "with-mechanic", source: "fleet", since: iso(START) };
    const elko = withContext(queue, { name: "elko", sites: ["elko"] });
    expect([await queue.review(), await queue.review({ sites: ["elko"] }), await elko.review()]).toMatchObject([
      [item],
      [],
      [],
    ]);

    await producer.release("A", { mechanic: "m-1" });
    await new Producer(elko).sync([], FLEET);
    await producer.sync([], TIRES);
    expect((await queue.get("A")).state).toBe("waiting");
    await producer.sync([order("other", "minor")], FLEET);
    expect([(await queue.get("A")).state, await queue.review()]).toEqual(["deferred", []]);
  });

  test.each([
    ["is unreadable", [{ estimatedMinutes: "soon" }], "waiting"],
    ["is dated ahead", [{ reportedAt: START + 9 * DAY }], "waiting"],
    ["only repeats the id of a good one", [{ status: "on-hold" }, { vehicle: "T9" }], "deferred"],
  ])("is applied only if it is the source's last word, when a newer row %s", async (_name, newer, state) => {
    const { queue, producer } = await open();
    await producer.sync([order("A", "major")], FLEET);
    await startWork(queue, producer, "A");
    await producer.sync([order("A", "major", { status: "on-hold" })], FLEET);
    const { badRows } = await producer.sync(
      newer.map((more) => order("A", "major", more)),
      FLEET,
    );
    expect(badRows).toHaveLength(1);
    expect(await queue.review()).toMatchObject([{ orderId: "A", reason: "with-mechanic" }]);
    await producer.release("A", { mechanic: "m-1" });
    await producer.sync([], FLEET);
    expect((await queue.get("A")).state).toBe(state);
  });

  test("is not planned again by every sync, but only once its order has changed", async () => {
    const { queue, producer } = await open();
    await producer.sync([order("A", "minor")], FLEET);
    await producer.sync([order("A", "minor", { summary: "Bald" })], TIRES);
    async function plannedBySync() {
      const ids = [];
      const onPlanned = ({ plan }) => ids.push(plan.id);
      await syncEntries(queue, [], { ...TIRES, by: "feed", placeNoun: "row", onPlanned });
      return ids;
    }
    expect(await plannedBySync()).toEqual([]);
    await producer.update("A", { estimatedMinutes: 30 });
    expect([await plannedBySync(), await plannedBySync()]).toEqual([["A"], []]);
    await producer.setSource("tires", { orderIds: ["A"] });
    await plannedBySync();
    expect([(await queue.get("A")).summary, await queue.review()]).toEqual(["Bald", []]);
  });

  test("goes when its order closes, and is deleted with it", async () => {
    const { queue, producer, advance } = await open();
    await producer.sync([order("A", "critical")], FLEET);
    await producer.sync([order("A", "minor")], TIRES);
    await producer.complete("A");
    expect(await queue.review()).toEqual([]);
    await advance(999 * DAY);
    await new Scheduler(queue).prune();
    expect(await rawClient().exists(storeOf(queue).key("leftOver"))).toBe(0);
  });
});

test("a wildcard closes and lowers routine work, and no critical, not even one that is new", async () => {
  const { queue, read } = await open();
  const mapping = { statuses: { "*": "completed" }, bands: { A: "critical", B: "major", "*": "minor" } };
  const night = (...rows) => read(["WO,Unit,Priority,Status", ...rows], { mapping });
  await night("1,T1,A,Open", "2,T2,A,Open", "3,T3,B,Open", "4,T4,B,Open", "5,T5,Critical,Open");
  const result = await night("1,T1,A,Towing", "2,T2,A+,Open", "3,T3,B,Towing", "4,T4,B+,Open", "6,T6,A,Towing");
  expect(reasonsOf(result)).toEqual(["1 wildcard", "2 wildcard", "6 wildcard"]);
  const left = (await queue.list()).map(({ orderId, severityBand }) => `${orderId} ${severityBand}`);
  expect(left).toEqual(["1 critical", "2 critical", "5 critical", "6 critical", "4 minor"]);
});

describe("a critical that only a wildcard calls closed", () => {
  const mapping = { statuses: { "*": "completed" } };
  const file = (...rows) => ["WO,Unit,Severity,Out of service,Status,Date closed", ...rows];

  test.each(["sync", "import"])(
    "waits, and stays in review until its status is explained, after a first %s",
    async (way) => {
      const { queue, read, advance } = await open();
      const rows = file("1,T1,critical,yes,Towing,", "2,T2,minor,no,Towing,", "3,T3,critical,no,Billed,2025-12-01");
      const foreseen = await read(rows, { mapping, way, dryRun: true });
      const result = await read(rows, { mapping, way });
      expect(result).toEqual({ ...foreseen, dryRun: false });
      expect([reasonsOf(result), result.outcomes]).toMatchObject([
        ["1 wildcard"],
        way === "sync" ? { created: 1, skipped: 2, unchanged: 0 } : { created: 1, duplicate: 0 },
      ]);
      await advance(DAY);
      await read(rows, { mapping, way });
      await read(file("4,T4,minor,no,Closed,"), { mapping });
      expect(await queue.list()).toMatchObject([{ orderId: "1", state: "waiting", outOfService: true }]);
      expect(await queue.review()).toMatchObject([{ orderId: "1", reason: "wildcard", since: iso(START) }]);
      await read(rows, { mapping: { statuses: { Towing: "completed", Billed: "completed" } } });
      expect([(await queue.get("1")).state, await queue.review()]).toEqual(["completed", []]);
    },
  );

  test.each([
    ["sync", "Towing"],
    ["import", "Towing"],
    ["sync", "Open"],
    ["import", "Open"],
  ])("gets in by %s, wherever it is among its work order's lesser lines that say %s", async (way, status) => {
    const { queue, read } = await open();
    const lines = (id) =>
      ["critical,yes,Towing", "critical,no,Towing", `minor,no,${status}`].map((cells) => `${id},T${id},${cells},`);
    await read(file(...lines(1), ...lines(2).reverse()), { mapping, way });
    expect(await queue.list()).toMatchObject(["1", "2"].map((orderId) => ({ orderId, outOfService: true })));
  });

  test.each([
    ["is grounded", "critical,no,Open", "critical,yes,Towing", { state: "waiting", outOfService: true }],
    [
      "was closed as routine work",
      "minor,no,Towing",
      "critical,no,Towing",
      { state: "waiting", severityBand: "critical" },
    ],
    ["was finished", "critical,no,Closed", "critical,no,Billed", { state: "completed" }],
  ])("is as it should be if it %s", async (_name, before, after, expected) => {
    const { queue, read } = await open();
    for (const cells of ["minor,no,Open", before, after]) await read(file(`1,T1,${cells},`), { mapping });
    expect(await queue.get("1")).toMatchObject(expected);
    expect(await queue.review()).toHaveLength(expected.state === "waiting" ? 1 : 0);
  });
});

describe("an import's dry run", () => {
  test("counts what is really new, names what would be raised, and takes a unit in another case", async () => {
    const { queue, producer } = await open();
    await producer.enqueueMany([order("A", "minor", { vehicle: "T7" }), order("B", "minor", { vehicle: "T8" })]);
    const file = "WO,Unit,Severity\nA,t7,minor\nB,T8,critical\nC,T9,minor";
    const foreseen = await importOrders(queue, streamOf(file), { dryRun: true });
    expect(foreseen.outcomes).toEqual({ created: 1, duplicate: 1, raised: 1, merged: 0, rejected: 0 });
    expect(foreseen.changes[0]).toMatchObject({ orderId: "B", fields: [{ from: "minor", to: "critical" }] });
    expect(await importOrders(queue, streamOf(file))).toEqual({ ...foreseen, dryRun: false });
  });

  test("says that a raise ends a wait, and does not ask for a sync to do that", async () => {
    const { queue, read } = await open();
    await read(["WO,Unit,OOS,Severity,notBefore", `1,T1,,critical,${iso(START + 300 * DAY)}`]);
    const file = ["WO,Unit,OOS,Severity,notBefore", "1,T1,yes,critical,"];
    const { changes, differing } = await read(file, { way: "import", dryRun: true });
    expect(changes[0].fields).toContainEqual({ field: "state", from: "deferred", to: "waiting" });
    expect(differing).toEqual([]);
    await read(file, { way: "import" });
    expect(await queue.get("1")).toMatchObject({ state: "waiting", notBefore: null });
  });

  test("keeps to a token's sites, as a sync's does", async () => {
    const { queue, producer } = await open();
    await producer.sync([
      order("E", "minor", { sites: ["elko"] }),
      order("both", "minor", { sites: ["reno", "elko"] }),
    ]);
    const reno = withContext(queue, { name: "reno", sites: ["reno"] });
    const file = "WO,Unit,Severity,Site\nE,truck-E,major,reno\nN,T9,minor,elko\nboth,truck-both,minor,reno";
    for (const [way, lines] of [
      ["import", [2, 3]],
      ["sync", [2, 3, 4]],
    ]) {
      const foreseen = await syncFile(reno, streamOf(file), { way, dryRun: true });
      expect(foreseen.badRows).toMatchObject(lines.map((line) => ({ line, code: "FORBIDDEN" })));
      expect(await syncFile(reno, streamOf(file), { way })).toEqual({ ...foreseen, dryRun: false });
    }
  });
});

test("an order with hundreds of reports follows all their rows, and its history stays short", async () => {
  const { queue, producer } = await open();
  const rows = (more) => Array.from({ length: 600 }, (_, index) => leak(`r${index}`, "minor", more));
  await producer.sync(rows());
  await producer.sync(rows({ status: "completed" }).slice(1));
  expect((await queue.history("r0")).filter(({ type }) => type === "noted")).toHaveLength(51);
  expect((await queue.get("r0")).state).toBe("waiting");
  await producer.sync([leak("r0", "minor", { status: "completed" })]);
  expect((await queue.get("r0")).state).toBe("completed");
});

test("an import puts what a sync would change in a merged order down to the row that says it", async () => {
  const { read } = await open();
  const file = (skill) => ["WO,Unit,Severity,defectKey,Skills", "A,T1,major,leak,air", `B,T1,minor,leak,${skill}`];
  await read(file("air"), { way: "import" });
  const { differing } = await read(file("paint"), { way: "import" });
  expect(differing).toEqual([{ line: 3, orderId: "A", fields: ["skills"] }]);
});
