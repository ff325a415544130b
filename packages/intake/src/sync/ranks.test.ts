// What files do to hard deadlines, planned work and part-done work.

import { expect, test } from "vitest";
import { DAY, HOUR, openQueue, order, START } from "../../../../test/support/index.ts";
import { Assigner, Roster } from "../../../floor/src/index.ts";
import { importOrders, streamOf, written } from "../../test/files.ts";
import { syncFile, writeOrders } from "../index.ts";

const mapping = { timezone: "UTC", hardDeadlines: { type: "Annual" } };
const fileOf = (...rows) => streamOf(["id,unit,band,defectKey,type,due", ...rows].join("\n"));

test("an import counts each order that it makes hard once, in a dry run too, and none the second time", async () => {
  const { queue } = await openQueue();
  const rows = [
    "A,1,minor,,Annual,2026-01-05",
    "B,2,major,dot,Repair,2026-01-02",
    "C,2,minor,dot,Annual,2026-01-20",
    "D,2,minor,dot,Annual,2026-01-10",
    "E,3,minor,,Wash,2026-01-05",
  ];
  for (const [dryRun, hardDeadlines] of [
    [true, 2],
    [false, 2],
    [false, 0],
  ]) {
    expect(await importOrders(queue, fileOf(...rows), { mapping, dryRun })).toMatchObject({ hardDeadlines });
  }
  expect(await queue.get("B")).toMatchObject({ hardDeadline: true, slaDeadline: "2026-01-10T23:59:59.999Z" });
  expect(await importOrders(queue, fileOf("F,2,minor,dot,Annual,2026-01-09"), { mapping })).toMatchObject({
    hardDeadlines: 0,
  });
});

test("an import gives a known order a new or earlier hard deadline, and undoes no correction", async () => {
  const { queue, producer } = await openQueue();
  const send = async (row, dryRun = false) =>
    (await importOrders(queue, fileOf(`A,1,major,,${row}`), { mapping, dryRun })).hardDeadlines;
  await send("Repair,2026-01-20");
  await producer.retune([{ orderId: "A", severityBand: "minor" }], { reason: "only paperwork" });
  expect([await send("Annual,2026-01-20", true), await send("Annual,2026-01-20")]).toEqual([1, 1]);
  await send("Annual,2026-01-05");
  await send("Annual,2026-01-09");
  const slaDeadline = "2026-01-05T23:59:59.999Z";
  expect(await queue.get("A")).toMatchObject({ severityBand: "minor", hardDeadline: true, slaDeadline });
  await producer.update("A", { hardDeadline: false });
  expect(await send("Annual,2026-01-05")).toBe(0);
  expect((await queue.get("A")).hardDeadline).toBe(false);
});

test("a sync follows a deadline as it becomes hard, moves, and stops being so", async () => {
  const { queue } = await openQueue();
  async function after(row) {
    const { hardDeadlines } = await syncFile(queue, fileOf(`A,1,minor,,${row}`), { mapping });
    const { hardDeadline, lane } = await queue.get("A");
    return [hardDeadlines, hardDeadline, lane];
  }
  expect(await after("Wash,2026-01-05")).toEqual([0, false, "minor"]);
  expect(await after("Annual,2026-01-05")).toEqual([1, true, "escalated"]);
  expect(await after("Annual,2026-02-05")).toEqual([0, true, "minor"]);
  expect(await after("Annual,")).toEqual([0, false, "minor"]);
  expect(await after("Annual,2026-01-05")).toEqual([1, true, "escalated"]);
  expect(await after("Wash,2026-01-05")).toEqual([0, false, "minor"]);
});

test("a sync of a file that says nothing of hard deadlines leaves one that a person has set", async () => {
  const { queue, producer } = await openQueue();
  const sync = (row) => syncFile(queue, fileOf(row), { mapping: { timezone: "UTC" } });
  await sync("A,1,minor,,Annual,2026-01-05");
  await producer.update("A", { hardDeadline: true });
  await sync("A,1,minor,,Annual,2026-01-06");
  expect(await queue.get("A")).toMatchObject({ hardDeadline: true, slaDeadline: "2026-01-06T23:59:59.999Z" });
});

test.each(["csv", "jsonl", "xlsx"])(
  "orders exported as %s rank the same in the queue that imports them",
  async (format) => {
    const [from, to] = [await openQueue(), await openQueue()];
    await new Roster(from.queue).add({ name: "Ana", site: "reno" });
    await from.producer.enqueueMany([
      order("begun", "major"),
      order("hard", "minor", { slaDeadline: START + 9 * DAY, hardDeadline: true }),
      order("planned", "minor", { notBefore: START + 40 * DAY }),
      order("put off", "minor", { notBefore: START + DAY }),
    ]);
    await new Assigner(from.queue).pass();
    await from.producer.start("begun", { mechanic: "Ana" });
    await from.advance(3 * HOUR);
    await from.producer.release("begun", { mechanic: "Ana" });
    await Promise.all([from.advance(7 * DAY), to.advance(7 * DAY + 3 * HOUR)]);
    await from.producer.update("put off", { notBefore: START + 20 * DAY }, { reason: "the truck is on a long run" });
    const orders = await from.queue.list({ state: "open" });
    await importOrders(to.queue, streamOf(await written(writeOrders, orders, format)));
    expect(await to.queue.list({ state: "open" })).toMatchObject([
      { orderId: "hard", front: "hard-deadline" },
      { orderId: "begun", front: "part-done", workedMinutes: 180 },
      { orderId: "put off", lane: "major", agesFrom: new Date(START + DAY).toISOString(), state: "deferred" },
      { orderId: "planned", lane: "minor" },
    ]);
  },
);

test("an export keeps the time at which a report made an order critical", async () => {
  const [from, to] = await Promise.all([openQueue(), openQueue()]);
  await from.producer.enqueue(order("raised", "minor"));
  await from.advance(HOUR);
  await from.producer.enqueue(order("raised", "critical"));
  await to.advance(3 * HOUR);
  await importOrders(to.queue, streamOf(await written(writeOrders, await from.queue.list(), "csv")));
  expect((await to.queue.get("raised")).criticalAt).toBe(new Date(START + HOUR).toISOString());
});
