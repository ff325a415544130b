// Does what "Adding a field" in docs/contributing.md says, before the rest of the product is loaded.
// That takes a process of its own, which only a slow file has.
import { PassThrough } from "node:stream";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { ORDER_FIELDS } from "../../packages/core/src/fields.ts";

const { estimatedMinutes: aNumber, outOfService: aFlag } = ORDER_FIELDS;
Object.assign(ORDER_FIELDS, {
  odometer: { input: aNumber.input, output: aNumber.output, editable: true, keptIn: "details" },
  underWarranty: { input: aFlag.input, output: aFlag.output, keptIn: "details" },
});
const { openQueue, order } = await import("../support/queue.ts");
const { serveQueue } = await import("../support/server.ts");
const { writeOrders } = await import("../../packages/intake/src/index.ts");

test("a new field is stored and corrected, even beside a member of data with its name", async () => {
  const { queue, producer } = await openQueue();
  const data = { a: 1, odometer: 9, z: 2 };
  await producer.enqueue(order("RO-1", "minor", { odometer: 1, underWarranty: true, data }));
  await producer.update("RO-1", { odometer: 2 });
  expect(await queue.get("RO-1")).toMatchObject({ odometer: 2, underWarranty: true, data });
});

test("an order without a new field reads it as its type's blank", async () => {
  const { queue, producer } = await openQueue();
  await producer.enqueue(order("RO-1", "minor"));
  expect(await queue.get("RO-1")).toMatchObject({ odometer: null, underWarranty: false });
});

test("a sync follows a new field that can be corrected", async () => {
  const { queue, producer } = await openQueue();
  await producer.sync([order("RO-1", "minor", { odometer: 1 })]);
  const { changes } = await producer.sync([order("RO-1", "minor", { odometer: 2 })]);
  expect(changes[0].fields).toEqual([{ field: "odometer", from: 1, to: 2 }]);
  expect((await queue.get("RO-1")).odometer).toBe(2);
});

test("a new field is in the HTTP API, its document and an export", async () => {
  const { queue } = await openQueue();
  const { api } = await serveQueue(queue);
  await api("POST /v1/orders", order("RO-1", "minor", { odometer: 412_000 }));
  expect((await api("GET /v1/orders/RO-1")).body.odometer).toBe(412_000);
  expect((await api("GET /openapi.json")).body.components.schemas.Order.properties).toHaveProperty("odometer");
  const output = new PassThrough();
  await writeOrders([await queue.get("RO-1")], output, "csv");
  const [header, row] = (await text(output.end())).split(/\r?\n/).map((line) => line.split(","));
  expect(row[header.indexOf("odometer")]).toBe("412000");
});
