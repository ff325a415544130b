import { mkdtemp, readFile, rm, truncate, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { LIMITS } from "@bayline/core";
import iconv from "iconv-lite";
import { describe, expect, onTestFinished, test } from "vitest";
import { read, streamOf } from "../../test/files.ts";
import { loadMapping, readOrders, readRetunes } from "../index.ts";

const CLEAN = `orderId,vehicle,severityScore,reportedAt,summary
RO-1,00601,80,2026-03-14 08:30,Fuite de frein à l'arrière
RO-2,00072,20,2026-03-02 17:05,Rétroviseur cassé côté conducteur
`;
const ORDERS = [
  {
    orderId: "RO-1",
    vehicle: "00601",
    severityScore: 80,
    reportedAt: "2026-03-14T08:30:00.000Z",
    summary: "Fuite de frein à l'arrière",
  },
  {
    orderId: "RO-2",
    vehicle: "00072",
    severityScore: 20,
    reportedAt: "2026-03-02T17:05:00.000Z",
    summary: "Rétroviseur cassé côté conducteur",
  },
];
const HEADER = "orderId,vehicle,severityBand";

async function scratchFile(content) {
  const folder = await mkdtemp(join(tmpdir(), "bayline-intake-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, "file"), content);
  return join(folder, "file");
}

describe("saved forms", () => {
  test.each(
    Object.entries({
      "clean CSV": CLEAN,
      "semicolons under a title": `Open orders, all shops, March\n\n${CLEAN.replaceAll(",", ";")}`,
      "a sep= line": `sep=^\n${CLEAN.replaceAll(",", "^")}`,
      "UTF-16 with tabs": iconv.encode(CLEAN.replaceAll(",", "\t"), "utf-16le", { addBOM: true }),
      "windows-1252": iconv.encode(CLEAN, "windows-1252"),
      "a BOM and mixed line ends": `\ufeff${CLEAN.replace("\n", "\r\n")}`,
      "old Mac line ends": CLEAN.replaceAll("\n", "\r"),
      "a DOS end mark": `${CLEAN}\x1a`,
      "empty rows": CLEAN.replaceAll("\n", "\n,,,,\n\n"),
      "a header that repeats": CLEAN.replace("RO-2", `${CLEAN.split("\n")[0]}\nRO-2`),
      "a space before each quote": CLEAN.replace(/[^,\n]+/g, '"$&"').replaceAll(",", ", "),
      "zeros kept by a formula": CLEAN.replace("00601", '="00601"'),
      "a shop's own column names": CLEAN.replace(/.*/, "WO #, Unit No. ,SCORE,Date Opened,Description"),
      "a row of totals": `${CLEAN}Total,673,100,,\n`,
      "no-break spaces": CLEAN.replaceAll(" ", "\u00a0"),
      "JSON Lines with comments": ORDERS.map((order) => `// next\n${JSON.stringify(order)}`).join("\n"),
      JSON: JSON.stringify(ORDERS, null, 2),
      "JSON in a wrapper": JSON.stringify({ count: 2, results: ORDERS }),
      "JSON Lines": ORDERS.map((order) => JSON.stringify(order)).join("\r\n\r\n"),
    }),
  )("%s gives the same orders", async (_name, content) => {
    const { orders, errors } = await read(content);
    expect({ orders, errors }).toEqual({ orders: ORDERS, errors: [] });
  });

  test("a long file with line breaks in its cells keeps every row and its line", async () => {
    const lines = Array.from({ length: 4000 }, (_, n) => `RO-${n},7,minor,"first\r\nsecond, ${n}"`);
    const { rows, summary } = await read([`${HEADER},summary`, ...lines].join("\r\n"));
    expect(summary.total).toBe(4000);
    expect(rows.map((row) => `${row.line} ${row.order.summary}`)).toEqual(
      lines.map((_, n) => `${2 + 2 * n} first\r\nsecond, ${n}`),
    );
  });

  test("JSON objects may each use another name for a field", async () => {
    const { orders } = await read(JSON.stringify(ORDERS).replace("reportedAt", "enqueued_at"));
    expect(orders).toMatchObject(ORDERS);
  });

  test("a JSON id too long for a double keeps its digits, and data comes unchanged", async () => {
    const data = '{"__proto__":1,"list":[],"n":0.1}';
    const { orders } = await read(`{"id":12345678901234567891,"vehicle":7,"band":"minor","data":${data}}`);
    expect(orders[0].orderId).toBe("12345678901234567891");
    expect(JSON.stringify(orders[0].data)).toBe(data);
  });
});

describe("bad rows", () => {
  test("each is listed with its line and cause, and the good ones are kept", async () => {
    const { orders, errors } = await read(
      `${HEADER},notes\nA,7,minor,\n1.2E+11,7,minor,\nC,,minor,\nD,7,mnor,\nE,7,minor,a,b\nF,7,minor\n`,
    );
    expect(orders.map((order) => order.orderId)).toEqual(["A"]);
    expect(errors).toEqual([
      expect.stringMatching(/^3: orderId "1.2E\+11" has lost digits/),
      "4: vehicle is required",
      expect.stringMatching(/^5: severityBand "mnor"/),
      expect.stringMatching(/^6: the row has 5 cells and the header 4/),
      expect.stringMatching(/^7: the row has 3 cells/),
    ]);
  });

  test("a broken line of JSON Lines, or one that says two things, fails alone", async () => {
    const good = '{"id":"A","vehicle":"7","band":"minor"}';
    const { orders, errors } = await read(`{"id":\n${good}\n${good.replace("}", ',"oos":true,"oos":false}')}\n`);
    expect(orders).toHaveLength(1);
    expect(errors).toEqual([expect.stringMatching(/^1: .*not valid/), expect.stringMatching(/^3: .*"oos" twice/)]);
  });

  test("an item of a JSON list is reported at its own line", async () => {
    const { errors } = await read('[\n{"id":"A","vehicle":"7","band":"minor"},\n\n{"id":"B","band":"minor"},\n5]');
    expect(errors).toEqual(["4: vehicle is required", expect.stringMatching(/^5: .*JSON object/)]);
  });
});

describe("a file that can't be read as a whole", () => {
  test.each(
    [
      ["\n", /file is empty/],
      [`${HEADER}\nA,"7,minor\nB,8,minor\n`, /quote on line 2 is not closed/],
      ['[{"id":"A",\n"vehicle"}]', /JSON on line 2 is not valid/],
      ["[".repeat(100_000), /nested too deeply/],
      ["<html><table></table></html>", /not CSV/],
      ["id,VIN,Unit #,band\nA,1FT,7,minor", /vehicle could be any of "VIN", "Unit #"/],
      [`${HEADER},Vehicle\nA,7,minor,8`, /vehicle could be any of/],
      [`${HEADER},OOS reason\nA,7,minor,brakes`, /may say that a vehicle is out of service/],
      ["id,vehicle,severity\nA,7,1\nB,7,5", /"severity" has values with no band \("1", "5"\)/],
    ].map(([content, message]) => [message, content]),
  )("is refused: %s", async (message, content) => {
    await expect(readOrders(streamOf(content))).rejects.toThrow(message);
  });

  test("gets a draft mapping that works once completed", async () => {
    const content = "Ref,Unit,Priority\nA,7,High\nB,8,Low";
    const first = await read(content).catch((error) => error);
    expect(first.draft.columns).toEqual({ orderId: "<column>", vehicle: "Unit", severityBand: "Priority" });
    const second = await read(content, { columns: { ...first.draft.columns, orderId: "Ref" } }).catch((error) => error);
    expect(Object.keys(second.draft.bands)).toEqual(["High", "Low"]);
    const { orders } = await read(content, { ...second.draft, bands: { High: "major", Low: "minor" } });
    expect(orders.map((order) => order.severityBand)).toEqual(["major", "minor"]);
  });

  test("with nothing in it is refused, as it is not named as JSON Lines", async () => {
    await expect(readOrders(await scratchFile(""))).rejects.toThrow(/file is empty/);
  });

  test("past the size limit is refused unread", async () => {
    const path = await scratchFile("");
    await truncate(path, LIMITS.importBytes + 1);
    await expect(readOrders(path)).rejects.toMatchObject({ code: "LIMIT" });
    await expect(readOrders(`${path}-missing`)).rejects.toThrow(/no such file/);
  });

  test("from a stream with no end is refused at the limit", async () => {
    const block = Buffer.alloc(2 ** 20);
    async function* endless() {
      for (;;) yield block;
    }
    await expect(readOrders(endless())).rejects.toMatchObject({ code: "LIMIT" });
  });
});

describe("a mapping", () => {
  test("in the manual gives the order that the manual shows", async () => {
    const manual = await readFile(new URL("../../../../docs/files.md", import.meta.url), "utf8");
    const [csv, mapping, order] = [...manual.matchAll(/```(?:csv|json)\n(.*?)```/gs)].map((match) => match[1]);
    const { orders, summary } = await read(csv, await loadMapping(await scratchFile(mapping)));
    expect(orders).toEqual([JSON.parse(order)]);
    expect(summary).toMatchObject({ total: 1, filtered: 1, timezone: { name: "America/Chicago", from: "mapping" } });
    expect(summary.columns).toContainEqual({ column: "Status", readAs: ["status", "only", "data"] });
  });

  test.each([
    [{ timezon: "UTC" }, /mapping.timezon is not a field/],
    [{ timezone: "Reno" }, /mapping.timezone must be a time zone/],
    [{ bands: { A: "urgent" } }, /mapping.bands.A must be "minor"/],
    [{ columns: { vehicle: "Truck" } }, /names the column "Truck", but the file's columns are "orderId"/],
    [{ only: { status: ["OPEN"] } }, /names the column "status"/],
  ])("with a mistake is refused: %j", async (mapping, message) => {
    await expect(read(CLEAN, mapping)).rejects.toThrow(message);
  });
});

test.each(["WO,New Band\nA,major", "WO,Severity,New Severity\nA,minor,major"])(
  "a retune file gives the new band, not the old one beside it: %j",
  async (content) => {
    expect((await readRetunes(streamOf(content))).changes).toEqual([{ orderId: "A", severityBand: "major" }]);
  },
);

test("a retune file gives each order's band once, and lists its bad rows", async () => {
  const { changes, badRows } = await readRetunes(streamOf("Order ID;Band\nA;Major\nB;soon\nA;major\nA;minor\n;minor"));
  expect(changes).toEqual([{ orderId: "A", severityBand: "major" }]);
  expect(badRows.map((row) => `${row.line} ${row.error.field}`)).toEqual([
    "3 severityBand",
    "5 severityBand",
    "6 orderId",
  ]);
});
