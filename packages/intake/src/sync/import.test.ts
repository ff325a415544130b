import { expect, test } from "vitest";
import { DAY, idsOf, openQueue, order, START } from "../../../../test/support/index.ts";
import { importOrders, streamOf, written } from "../../test/files.ts";
import { writeOrders } from "../index.ts";

const FILE = `id,unit,band,date
A,00601,minor,2025-12-30
B,7,critical,2025-12-31
A,8,minor,2025-12-30
C,9,soon,2025-12-30
D,9,minor,2026-06-01`;
const mapping = { timezone: "UTC" };

test("good rows go in, bad ones are listed by line, and a second import changes nothing", async () => {
  const { queue } = await openQueue();
  const progress = [];
  const first = await importOrders(queue, streamOf(FILE), {
    mapping,
    by: "office",
    onProgress: (...at) => progress.push(at),
  });
  expect(first.outcomes).toMatchObject({ created: 2, rejected: 3 });
  expect(first.badRows.map((row) => `${row.line} ${row.code}`)).toEqual(["4 CONFLICT", "5 VALIDATION", "6 VALIDATION"]);
  expect(progress.flat()).toEqual([0, 5, 5, 5]);
  expect((await queue.list()).map((stored) => stored.vehicle)).toEqual(["7", "00601"]);
  expect(await queue.history("A")).toMatchObject([{ by: "office" }]);

  const events = await queue.events();
  expect((await importOrders(queue, streamOf(FILE), { mapping })).outcomes).toMatchObject({ created: 0, duplicate: 2 });
  expect(await queue.events()).toEqual(events);
});

test("a dry run finds bad rows and writes nothing, and nor does an unclear file", async () => {
  const { queue } = await openQueue();
  const result = await importOrders(queue, streamOf(FILE), { mapping, dryRun: true });
  expect(result.badRows.map((row) => row.line)).toEqual([4, 5, 6]);
  await expect(importOrders(queue, streamOf(`${FILE}\nE,9,minor,03/04/2025`))).rejects.toThrow(/dateOrder/);
  expect(await queue.list()).toEqual([]);
});

test("an export moves a queue: the same bands, order, ages, deadlines and holds", async () => {
  const { queue, producer } = await openQueue();
  const reportedAt = START - 2 * DAY;
  const ids = ["z", "a", "up", "down", "held", "due", "gone"];
  await producer.enqueueMany(ids.map((id) => order(id, "major", { reportedAt, severityScore: 50 })));
  await producer.retune(
    [
      { orderId: "up", severityBand: "critical" },
      { orderId: "down", severityBand: "minor" },
    ],
    { reason: "seen" },
  );
  await producer.defer("held", { reason: "parts" });
  await producer.defer("due", { reason: "parts", until: START + DAY });
  await producer.cancel("gone", { reason: "sold" });
  const before = await Promise.all(ids.map((id) => queue.get(id)));
  const file = await written(writeOrders, before, "csv");

  const copy = await openQueue();
  expect(await importOrders(copy.queue, streamOf(file))).toMatchObject({ closed: 1, accepted: 6, badRows: [] });
  expect(await Promise.all(ids.map((id) => copy.queue.get(id)))).toEqual([...before.slice(0, -1), null]);
  expect(idsOf(await copy.queue.list())).toEqual(["up", "z", "a", "down"]);

  await copy.producer.resume("held");
  const events = await copy.queue.events();
  await importOrders(copy.queue, streamOf(file));
  expect(await copy.queue.events()).toEqual(events);

  const later = await openQueue();
  await later.advance(2 * DAY);
  expect((await importOrders(later.queue, streamOf(file))).badRows).toEqual([]);
  expect((await later.queue.get("due")).state).toBe("waiting");
});

test("a critical that only a wildcard calls closed is counted as taken, and not as skipped", async () => {
  const { queue } = await openQueue();
  const file = "WO,Unit,Band,Status\n1,T1,critical,Towing\n2,T2,minor,Towing\n3,T3,minor,Open";
  const result = await importOrders(queue, streamOf(file), {
    mapping: { statuses: { "*": "completed" } },
    withOverview: true,
  });
  expect(result).toMatchObject({ total: 2, accepted: 2, closed: 1, overview: { total: { added: 2, left: 1 } } });
});
