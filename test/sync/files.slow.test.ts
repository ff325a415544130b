import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { syncFile, writeOrders } from "../../packages/intake/src/index.ts";
import { importOrders, streamOf, workbook, written } from "../../packages/intake/test/files.ts";
import { cli } from "../support/cli.ts";
import { DAY, idsOf, openQueue, order, START, scratchDir } from "../support/index.ts";
import { openServer } from "../support/server.ts";

const HEADER = "WO,Unit,Severity,Defect,Status";
const csv = (...rows) => [HEADER, ...rows].join("\n");
const base64 = (content) => Buffer.from(content).toString("base64");

test("an import leaves changed and closed rows alone, but names them, and a sync then applies them", async () => {
  const { queue } = await openQueue();
  const mapping = { only: { Status: ["OPEN"] } };
  await importOrders(
    queue,
    streamOf(csv("A,1,minor,Horn,OPEN", "B,2,minor,Lamp,OPEN", "C,3,minor,Door,OPEN", "D,4,minor,Step,OPEN")),
    { mapping },
  );
  const file = csv(
    "A,1,major,Horn,OPEN",
    "B,2,minor,Left lamp,OPEN",
    "C,3,minor,Door,COMP",
    "D,5,minor,Step,OPEN",
    "E,6,minor,Old,COMP",
  );
  const dry = await importOrders(queue, streamOf(file), { mapping, dryRun: true });
  const result = await importOrders(queue, streamOf(file), { mapping });
  expect(result.differing.map(({ line, fields }) => `${line} ${fields}`)).toEqual([
    "3 summary",
    "4 state",
    "5 vehicle",
  ]);
  expect([dry, result].map(({ badRows }) => badRows.map(({ line }) => line))).toEqual([[5], [5]]);

  const { draft } = await syncFile(queue, streamOf(file), { mapping }).catch((error) => error);
  expect(draft.statuses).toEqual({ OPEN: "open", COMP: "<open, on-hold, completed or cancelled>" });
  const { outcomes } = await syncFile(queue, streamOf(file), {
    mapping: { ...draft, statuses: { COMP: "completed" } },
  });
  expect(outcomes).toMatchObject({ changed: 3, unchanged: 1, skipped: 1 });
  expect(idsOf(await queue.list())).toEqual(["A", "B", "D"]);
});

test("a column that is dropped clears nothing, a row that `only` leaves out is not missing, and a typo keeps no job open", async () => {
  const { queue } = await openQueue();
  await syncFile(queue, streamOf(csv("A,1,minor,Horn,Open", "B,2,minor,Lamp,Open", "C,3,minor,Door,Open")), {
    source: "fleet",
  });
  const file = "WO,Unit,Severity,Status\nA,1,minor,Open\nB,2,minor,Open\nC,3,mnor,Closed";
  const result = await syncFile(queue, streamOf(file), {
    source: "fleet",
    closeMissing: true,
    mapping: { only: { Unit: [1, 3] } },
  });
  expect([result.badRows, result.missing.orderIds]).toEqual([[], []]);
  expect(await queue.list()).toMatchObject([{ summary: "Horn" }, { summary: "Lamp" }]);
});

test("a file that has lost columns reopens, resumes and clears nothing", async () => {
  const { queue } = await openQueue();
  const night = (status) => `WO,Unit,Severity Score,Status,Bay\nA,1,5,${status},4\nB,2,5,On hold,5\nC,3,5,Open,6`;
  for (const status of ["Open", "Closed"]) await syncFile(queue, streamOf(night(status)));
  for (const file of [
    "WO,Unit,Severity\nA,1,minor\nB,2,minor\nC,3,minor",
    "WO,Unit,Severity,Date Closed\nA,1,minor,\nB,2,minor,\nC,3,minor,",
  ]) {
    expect(await syncFile(queue, streamOf(file))).toMatchObject({ changes: [], review: [], badRows: [] });
  }
  await syncFile(queue, streamOf(night("Open")));
  expect((await queue.get("A")).state).toBe("waiting");
});

test("with no status column, an order is reopened when its row comes back or its closing date is emptied", async () => {
  const { queue } = await openQueue();
  const options = { source: "fleet", closeMissing: true, force: true };
  const sync = (rows) => syncFile(queue, streamOf(`WO,Unit,Severity,Date Closed\n${rows}`), options);
  await sync("A,1,minor,\nB,2,minor,");
  await sync("A,1,minor,2026-01-01");
  expect(await queue.list()).toEqual([]);
  await sync("A,1,minor,\nB,2,minor,");
  expect(idsOf(await queue.list())).toEqual(["A", "B"]);
});

test("the source's hold outlasts a foreman's timed hold", async () => {
  const { queue, producer, advance } = await openQueue();
  await syncFile(queue, streamOf(csv("A,1,minor,Horn,Open")));
  await producer.defer("A", { reason: "bay is full", until: START + DAY });
  const { changes } = await syncFile(queue, streamOf(csv("A,1,minor,Horn,On hold")));
  expect(changes[0].fields[0]).toMatchObject({ field: "deferredUntil", to: null });
  await advance(2 * DAY);
  expect(await queue.get("A")).toMatchObject({ state: "deferred", deferredUntil: null });
});

test("a defect whose id a worse one takes is a bad row, and is not dropped in silence", async () => {
  const { queue } = await openQueue();
  const file = csv(
    "A,1,minor,Wiper,Open",
    "A,1,critical,Brake hose,Open",
    "B,2,minor,Horn,Open",
    "B,2,major,Horn,Open",
  );
  const { badRows, outcomes } = await syncFile(queue, streamOf(file));
  expect(badRows).toMatchObject([{ line: 2, message: expect.stringContaining("line 3") }]);
  expect(outcomes).toMatchObject({ created: 2, rejected: 1, unchanged: 1 });
  expect(await queue.list()).toMatchObject([{ summary: "Brake hose" }, { severityBand: "major" }]);
});

test("the command shows each change, and ends with 1 when something is left for a person", async () => {
  const { queue, producer } = await openQueue({ clock: undefined });
  const bayline = cli({ queue: queue.name });
  expect((await bayline.run("sync -", { input: csv("A,1,major,Horn,Open", "B,2,minor,Lamp,Open") })).code).toBe(0);
  await producer.retune([{ orderId: "A", severityBand: "critical" }], { reason: "It shorts" });
  const input = csv("A,1,minor,Horn,Open", "B,2,minor,Lamp,Closed");
  expect((await bayline.run("import -", { input })).stdout).toMatch(
    /2 rows differ from their orders.*`bayline sync FILE`/s,
  );
  const { code, stdout, stderr } = await bayline.run("sync - --dry-run", { input });
  expect([code, stdout]).toEqual([1, expect.stringMatching(/3 +B +state +waiting +completed/)]);
  expect(stderr).toContain("order A (line 2): The source calls A minor, but a person made it critical.");
});

test("a CSV export that is written to a file starts with a byte-order mark, and imports again", async () => {
  const { queue, producer } = await openQueue({ clock: undefined });
  await producer.enqueue(order("A", "major", { sites: ["München"] }));
  const [bayline, path] = [cli({ queue: queue.name }), join(scratchDir(), "orders.csv")];
  await bayline.run(["export", "--out", path]);
  expect(readFileSync(path).toString("hex", 0, 3)).toBe("efbbbf");
  const copy = await openQueue({ clock: undefined });
  await importOrders(copy.queue, path);
  expect((await copy.queue.get("A")).sites).toEqual(["München"]);
});

test("over HTTP a file gets questions, then a preview, then goes in, and its mapping is remembered for its own sites", async () => {
  const { api, queue, token } = await openServer();
  const sheet = (...rows) => workbook({ Orders: [["Ref", "Unit", "Priority"], ...rows] }).then(base64);
  const file = await sheet(["A", "7", "High"], ["B", "8", "Low"]);
  const first = (await api("POST /v1/files/import", { file })).body;
  expect(first).toMatchObject({
    result: null,
    questions: [{ field: "orderId", choices: ["Ref"], samples: { Ref: ["A", "B"] } }],
  });
  const columns = { orderId: "Ref" };
  const second = (await api("POST /v1/files/import", { file, mapping: { columns } })).body;
  expect(second.questions).toMatchObject([{ setting: "bands", values: ["High", "Low"] }]);
  const mapping = { columns, bands: { High: "major", Low: "minor" }, fixed: { sites: "reno" } };
  const preview = (await api("POST /v1/files/import", { file, mapping, dryRun: true })).body.result.preview;
  expect([preview[0], await queue.list()]).toEqual([
    expect.objectContaining({ orderId: "A", severityBand: "major" }),
    [],
  ]);
  expect((await api("POST /v1/files/import", { file, mapping })).body.result.outcomes.created).toBe(2);

  const later = await sheet(["B", "8", "High"], ["C", "9", "Low"]);
  const { body } = await api("POST /v1/files/sync", { file: later });
  expect(body).toMatchObject({
    remembered: true,
    totals: { changes: 2 },
    result: { changes: [{ line: 2 }, { line: 3 }] },
  });
  expect((await queue.list()).map(({ sites }) => sites)).toEqual([["reno"], ["reno"], []]);
  const elko = await token("elko", "shop", ["elko"]);
  expect((await elko.api("POST /v1/files/sync", { file: later })).body.remembered).toBe(false);
  const deep = Buffer.from(`{"file":"${file}","mapping":{"bands":${'{"a":'.repeat(100_000)}1${"}".repeat(100_000)}}}`);
  expect((await api("POST /v1/files/import", deep)).status).toBe(400);
  expect((await api("POST /v1/files/import", { file: "WO,Unit" })).body).toMatchObject({ status: 400, field: "file" });
  expect((await api("POST /v1/files/import", { file: base64("%PDF-1.4") })).body.detail).toMatch(/not CSV/);
});

test("a site's token syncs only that site's orders, and learns nothing of another's", async () => {
  const { api, queue, token } = await openServer();
  await api("POST /v1/sync", {
    source: "fleet",
    rows: [order("E", "minor", { sites: ["elko"] }), order("any", "minor")],
  });
  const reno = await token("reno", "shop", ["reno"]);
  const rows = [
    order("R", "minor"),
    order("any", "minor"),
    order("E", "major"),
    order("X", "minor", { sites: ["elko"] }),
  ];
  const { body } = await reno.api("POST /v1/sync", { rows, source: "fleet", closeMissing: true, force: true });
  expect(body).toMatchObject({
    changes: [{ orderId: "R" }],
    badRows: [{ code: "FORBIDDEN" }, { code: "FORBIDDEN" }],
    missing: { of: 1 },
  });
  expect((await reno.api("POST /v1/sync", [{ orderId: "E", status: "completed" }])).body.outcomes.skipped).toBe(1);
  expect((await queue.list()).map(({ sites }) => sites)).toEqual([["elko"], [], ["reno"]]);
});

test("an export of another queue is synced in the bands that its orders had come to", async () => {
  const { queue, producer } = await openQueue();
  await producer.enqueue(order("A", "minor", { severityScore: 10 }));
  await producer.retune([{ orderId: "A", severityBand: "critical" }], { reason: "It shorts" });
  const file = await written(writeOrders, await queue.list(), "csv");
  const [synced, imported] = [await openQueue(), await openQueue()];
  await syncFile(synced.queue, streamOf(file));
  expect((await synced.queue.get("A")).severityBand).toBe("critical");
  await importOrders(imported.queue, streamOf(file));
  expect((await syncFile(imported.queue, streamOf(file))).changes).toEqual([]);
});
