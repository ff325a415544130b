// Ids and units that a spreadsheet may have taken for numbers.
import { expect, test } from "vitest";
import { syncFile } from "../../packages/intake/src/index.ts";
import { streamOf } from "../../packages/intake/test/files.ts";
import { idsOf, openQueue, order } from "../support/index.ts";

async function open() {
  const opened = await openQueue();
  const read = (rows, options = {}) =>
    syncFile(opened.queue, streamOf(["WO\tUnit\tSeverity\tShop\tStatus", ...rows].join("\n")), options);
  return { ...opened, read };
}

test.each([
  ["24.001", "T1", "orderId", "sync", "Open"],
  ["A", "101,102", "vehicle", "import", "Open"],
  ["24.001", "T1", "orderId", "import", "Towing"],
  ["A", "1.041", "vehicle", "sync", "Towing"],
])("a critical %s for %s gets in as written, and its %s is listed (%s, %s)", async (id, unit, field, way, status) => {
  const { queue, read } = await open();
  const rows = [`${id}\t${unit}\tcritical\tReno\t${status}`, "24.002\tT2\tminor\tReno\tOpen"];
  const { badRows } = await read(rows, { way, mapping: { statuses: { Open: "open", "*": "completed" } } });
  expect(await queue.list()).toMatchObject([{ orderId: id, vehicle: unit, state: "waiting" }]);
  expect(await queue.review()).toContainEqual(expect.objectContaining({ orderId: id, reason: "unused", field }));
  expect(badRows).toMatchObject([{ line: 3 }]);
});

test("a row with an unclear unit raises its order, and leaves it on its truck", async () => {
  const { queue, read } = await open();
  await read(["A\t1041\tminor\tReno\tOpen"]);
  await read(["A\t1.041\tcritical\tReno\tOpen"]);
  expect(await queue.get("A")).toMatchObject({ severityBand: "critical", vehicle: "1041" });
});

test.each(["1,041", "1041.0"])("an order that is stored as %s is followed, and is not added again", async (orderId) => {
  const { queue, producer, read } = await open();
  await producer.sync([order(orderId, "minor", { vehicle: "T1" })], { source: "fleet" });
  const options = { source: "fleet", closeMissing: true, force: true };
  await read([`${orderId}\tT1\tcritical\tReno\tOpen`, "1,042\tT2\tminor\tReno\tOpen"], options);
  expect(idsOf(await queue.list())).toEqual([orderId, "1042"]);
  await read([`${orderId}\tT1\tcritical\tReno\tClosed`], options);
  expect(await queue.get(orderId)).toMatchObject({ state: "completed", severityBand: "critical" });
});

test.each(["1,041", "24.001"])("the stored order %s is not missing when `only` leaves its row out", async (orderId) => {
  const { queue, producer, read } = await open();
  await producer.sync([order(orderId, "minor", { vehicle: "T1" })], { source: "fleet" });
  const options = { source: "fleet", closeMissing: true, force: true, mapping: { only: { Shop: ["Reno"] } } };
  await read([`${orderId}\tT1\tminor\tElko\tOpen`, "B\tT2\tminor\tReno\tOpen"], options);
  expect((await queue.get(orderId)).state).toBe("waiting");
});
