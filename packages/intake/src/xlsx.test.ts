import { LIMITS } from "@bayline/core";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { read, workbook } from "../test/files.ts";

const HEADER = ["Order ID", "Unit", "Band"];

async function withSheetXml(rows, change) {
  const parts = unzipSync(await workbook({ Orders: rows }));
  const name = "xl/worksheets/sheet1.xml";
  return zipSync({ ...parts, [name]: strToU8(change(strFromU8(parts[name]))) });
}

test("a unit number shown with zeros keeps them, and a date cell is a wall time", async () => {
  const unit = { value: 601, type: Number, format: "00000" };
  const opened = { value: new Date("2026-03-14T08:30:00Z"), type: Date, format: "m/d/yy h:mm" };
  const bytes = await workbook({
    Orders: [["Open orders"], [null], [...HEADER, "Opened"], [17, unit, "major", opened]],
  });
  const { rows } = await read(bytes, { timezone: "America/Chicago" });
  const order = { orderId: "17", vehicle: "00601", severityBand: "major", reportedAt: "2026-03-14T13:30:00.000Z" };
  expect(rows).toEqual([{ line: 4, order }]);
});

test("the one sheet of orders is found, and of two the mapping chooses", async () => {
  const march = [HEADER, ["A", "7", "minor"]];
  expect((await read(await workbook({ Notes: [["Read me"]], March: march }))).summary.sheet).toBe("March");
  const two = await workbook({ March: march, April: [HEADER, ["B", "7", "minor"]] });
  await expect(read(two)).rejects.toThrow(/"sheet" to one of "March", "April"/);
  expect((await read(two, { sheet: "april" })).orders[0].orderId).toBe("B");
});

test.each([
  ["failed", '<c r="D2" t="e"><f>NA()</f><v>#N/A</v></c>'],
  ["was never worked out", '<c r="D2"><f>1=1</f><v></v></c>'],
])("an OOS formula that %s is a bad row, not a no", async (_name, cell) => {
  const bytes = await withSheetXml(
    [
      [...HEADER, "OOS"],
      ["A", "7", "minor", 0],
    ],
    (xml) => xml.replace(/<c r="D2".*?<\/c>/, cell),
  );
  expect((await read(bytes)).errors).toEqual([expect.stringMatching(/^2: outOfService "#/)]);
});

test("an id that the spreadsheet rounded is a bad row", async () => {
  const { errors } = await read(await workbook({ Orders: [HEADER, [1234567890123450000, "7", "minor"]] }));
  expect(errors).toEqual([expect.stringMatching(/has lost digits/)]);
});

test("a workbook that unpacks past the limit is refused, whatever size it claims", async () => {
  const zip = Buffer.from(zipSync({ "xl/worksheets/sheet1.xml": new Uint8Array(2 ** 20) }));
  const statedSize = zip.indexOf("PK\x01\x02") + 24;
  zip.writeUInt32LE(LIMITS.importBytes + 1, statedSize);
  await expect(read(zip)).rejects.toMatchObject({ code: "LIMIT" });
  zip.writeUInt32LE(100, statedSize);
  await expect(read(zip)).rejects.toThrow(/too many bytes/);
});

test("a stray cell in the far corner is refused before the sheet is laid out", async () => {
  const corner = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>';
  const bytes = await withSheetXml([HEADER], (xml) => xml.replace("</sheetData>", corner));
  await expect(read(bytes)).rejects.toThrow(/reaches column XFD/);
});

test("a cut-off workbook gets a clear error", async () => {
  const bytes = await workbook({ Orders: [HEADER] });
  await expect(read(bytes.subarray(0, 500))).rejects.toMatchObject({ code: "VALIDATION" });
});

test("a tab that is a chart is passed over", async () => {
  const parts = unzipSync(await workbook({ Chart: [["a"]], Orders: [HEADER, ["A", "7", "minor"]] }));
  const name = "xl/_rels/workbook.xml.rels";
  const links = strFromU8(parts[name]).replace('relationships/worksheet"', 'relationships/chartsheet"');
  expect((await read(zipSync({ ...parts, [name]: strToU8(links) }))).orders).toHaveLength(1);
});
