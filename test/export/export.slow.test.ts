import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeWhole } from "../../packages/cli/src/whole-file.ts";
import { selectEvents, selectOrders } from "../../packages/insight/src/index.ts";
import { cli } from "../support/cli.ts";
import { DAY, HOUR, idsOf, openQueue, order, START, scratchDir, startRedis } from "../support/index.ts";

const FORMULA = {
  vehicle: "00601",
  summary: '=HYPERLINK("x","y")\n+1',
  sites: ["@reno", "Elko, NV"],
  data: { a: "-1", b: [] },
};

async function filled() {
  const made = await openQueue();
  const { producer } = made;
  const reportedAt = START - 2 * DAY;
  const tied = ["z", "10", "9", "a", "up", "down", "done", "gone"];
  await producer.enqueueMany(
    tied.map((id) => order(id, "major", { reportedAt, severityScore: 50, sites: ["sparks"] })),
  );
  await producer.enqueue(order("=1+1", "minor", { ...FORMULA, reportedAt: START - 70 * DAY + 1 }));
  await producer.enqueue(order("'=oos", "minor", { outOfService: true, summary: "'+x" }));
  await producer.retune(
    [
      { orderId: "up", severityBand: "critical" },
      { orderId: "down", severityBand: "minor" },
    ],
    { reason: "seen" },
  );
  await made.advance(HOUR);
  await producer.complete("done");
  await producer.cancel("gone", { reason: "sold" });
  return { ...made, bayline: cli({ queue: made.queue.name }) };
}

test.each(["csv", "jsonl", "xlsx"])(
  "a %s export imports as the same open orders, in the same order",
  async (format) => {
    const { queue, bayline } = await filled();
    const file = join(scratchDir(), `orders.${format}`);
    expect(await bayline.json(["export", "--out", file])).toEqual({ file, format, rows: 10 });
    const copy = await openQueue();
    await copy.advance(HOUR);
    await cli({ queue: copy.queue.name }).json(["import", file]);

    const listed = async (from) => (await from.list()).map(({ sequence: _, ...fields }) => fields);
    expect(await listed(copy.queue)).toEqual(await listed(queue));
    expect(idsOf(await copy.queue.list())).toEqual(["up", "'=oos", "=1+1", "z", "10", "9", "a", "down"]);
    expect(await copy.queue.get("down")).toMatchObject({
      severityBand: "minor",
      reportedBand: "major",
      severityScore: 50,
    });
    expect([await copy.queue.get("done"), await copy.queue.get("gone")]).toEqual([null, null]);
  },
);

test("CSV goes to standard output, with no cell that a spreadsheet would run", async () => {
  const { bayline } = await filled();
  const { stdout } = await bayline.run("export --vehicle 00601");
  expect(stdout).toMatch(/^orderId,vehicle,state,lane,severityBand,reportedBand,.*\r\n"?'=1\+1"?,00601,waiting,/);
  expect(stdout).not.toMatch(/(^|,)"?=/m);
});

test("--to takes in its whole day, in the machine's zone", async () => {
  const { bayline } = await filled();
  const env = { TZ: "America/Chicago" };
  expect(await bayline.json("export --from 2025-12-29 --to 2025-12-29", { env })).toHaveLength(8);
  const events = await bayline.json("export --events --state closed --to 2025-12-31", { env });
  expect(events.map((event) => event.type)).toEqual(["completed", "cancelled"]);
});

test("orders and events are chosen by date, site, vehicle and state", async () => {
  const { queue } = await filled();
  await queue.setPolicy({ majorSlaMs: DAY });
  const orders = async (selection) => idsOf(await selectOrders(queue, selection));
  const events = async (selection) => {
    const found = [];
    for await (const event of await selectEvents(queue, selection)) found.push(event.orderId ?? event.type);
    return found;
  };
  expect(await orders({ site: " ELKO, nv" })).toEqual(["=1+1", "'=oos"]);
  expect(await orders({ before: START - 2 * DAY })).toEqual(["=1+1"]);
  expect(await orders({ from: START })).toEqual(["'=oos"]);
  expect(await orders({ states: ["cancelled"], site: "sparks" })).toEqual(["gone"]);
  expect(await events({ site: "@reno" })).toEqual(["=1+1", "'=oos"]);
  expect(await events({ vehicle: "TRUCK-done" })).toEqual(["done", "done"]);
  expect(await events({ from: START + 1 })).toEqual(["done", "gone", "policy-changed"]);
  await expect(orders({ from: START, before: START - 1 })).rejects.toThrow(/ends before it starts/);
});

test("--changed-since gives each order that has had an event since then, once, as it now stands", async () => {
  const { producer, advance, bayline } = await filled();
  await advance(HOUR);
  await producer.enqueue(order("again", "minor", { vehicle: "601", defectKey: "leak" }));
  await producer.enqueue(order("merged", "minor", { vehicle: "601", defectKey: "leak" }));
  await producer.note("z", "parts are in");
  expect(idsOf(await bayline.json("export --changed-since 30m"))).toEqual(["z", "again"]);
  expect(idsOf(await bayline.json("export --changed-since 1h --state closed"))).toEqual(["done", "gone"]);
  expect(await bayline.json("export --changed-since 2027-01-01")).toEqual([]);
  expect((await bayline.run("export --events --changed-since 1h")).stderr).toMatch(/--changed-since chooses orders/);
});

test("a scan for changes finds them over many pages, and reads no further back", async () => {
  const redis = await startRedis();
  const { queue, producer, advance } = await openQueue({ redis: redis.url });
  const some = (name, length) => Array.from({ length }, (_, index) => order(`${name}${index}`, "minor"));
  await producer.enqueueMany(some("old", 3000));
  await advance(HOUR);
  await producer.enqueueMany(some("new", 700));
  await producer.note("new0", "in two pages");
  const client = redis.client();
  await client.config("RESETSTAT");
  const changed = await selectOrders(queue, { changedSince: START + HOUR });
  expect(idsOf(changed)).toEqual(idsOf(some("new", 700)));
  const commands = await client.info("commandstats");
  expect(commands).toMatch(/cmdstat_xrevrange:calls=2,/);
  expect(commands).not.toMatch(/cmdstat_[xz]range/);
});

test("an event export holds every event, over many pages", async () => {
  const { queue, producer } = await openQueue();
  const orders = Array.from({ length: 2100 }, (_, index) => order(`o${index}`, "minor"));
  await producer.enqueueMany(orders);
  const { stdout } = await cli({ queue: queue.name }).run("export --events --format jsonl");
  expect(
    idsOf(
      stdout
        .trimEnd()
        .split("\n")
        .map((line) => JSON.parse(line)),
    ),
  ).toEqual(idsOf(orders));
});

test("a write that fails midway leaves the old file as it was, and no other", async () => {
  const folder = scratchDir();
  const file = join(folder, "orders.csv");
  writeFileSync(file, "last month");
  async function half(output) {
    await new Promise((resolve) => output.write("orderId\r\n", resolve));
    throw new Error("Redis went away");
  }
  await expect(writeWhole(file, half)).rejects.toThrow("Redis went away");
  expect([readdirSync(folder), readFileSync(file, "utf8")]).toEqual([["orders.csv"], "last month"]);
  await expect(writeWhole(join(folder, "no", "x.csv"), half)).rejects.toThrow(/its folder does not exist/);
});

test("a name that promises another format is refused", async () => {
  const folder = scratchDir();
  const { code, stderr } = await cli().run(["export", "--out", join(folder, "orders.xls")]);
  expect([code, readdirSync(folder)]).toEqual([1, []]);
  expect(stderr).toMatch(/--format must be one of csv, jsonl, json, xlsx/);
});
