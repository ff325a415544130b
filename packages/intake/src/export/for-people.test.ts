import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { read } from "../../test/files.ts";
import { ordersForPeople } from "./for-people.ts";

function orderAt(reportedAt, data = null) {
  const blank = { summary: null, mechanic: null, closedAt: null, closedBy: null, sites: [], skills: [] };
  const facts = { vehicle: "00601", severityBand: "major", state: "waiting", slaDeadline: "2027-01-01T00:00:00.000Z" };
  return { ...blank, ...facts, orderId: reportedAt, reportedAt, data };
}

test("a sheet for people has real dates by the reader's clock, unit numbers as text, and the shop's own columns", async () => {
  // Either side of the hour in which New York's clocks went forward.
  const times = ["2026-03-08T06:30:00.000Z", "2026-03-08T07:30:00.000Z"];
  const workbook = await ordersForPeople([orderAt(times[0], { Bay: "=1+1" }), orderAt(times[1])], "America/New_York");
  const sheet = strFromU8(unzipSync(workbook)["xl/worksheets/sheet1.xml"]);
  const clocks = [...sheet.matchAll(/<c r="I[23]" s="3"><v>([\d.]+)</g)].map(([, days]) => (days - 46089) * 24);
  expect(clocks).toEqual([expect.closeTo(1.5), expect.closeTo(3.5)]);
  expect(sheet).toMatch(/<c r="B2" s="1" t="inlineStr"><is><t [^>]*>00601</);

  const { orders } = await read(workbook, { timezone: "America/New_York" });
  expect(orders).toMatchObject([
    { vehicle: "00601", severityBand: "major", reportedAt: times[0], data: { Bay: "=1+1" } },
    { reportedAt: times[1] },
  ]);
});

test("a deadline at the very end of a day is written so that no spreadsheet rounds it into the next", async () => {
  const order = { ...orderAt("2026-03-01T00:00:00.000Z"), slaDeadline: "2026-03-08T23:59:59.999Z" };
  const sheet = strFromU8(unzipSync(await ordersForPeople([order], "UTC"))["xl/worksheets/sheet1.xml"]);
  const days = Number(/<c r="J2" s="3"><v>([\d.]+)</.exec(sheet)[1]);
  expect(Math.round((days - 46089) * 86_400)).toBe(86_399);
});

test("a column has room for its times, even if the first of them comes after hundreds of open orders", async () => {
  const open = orderAt("2026-03-08T06:30:00.000Z");
  const orders = [...Array(500).fill(open), { ...open, state: "completed", closedAt: "2026-03-09T10:00:00.000Z" }];
  const sheet = strFromU8(unzipSync(await ordersForPeople(orders, "UTC"))["xl/worksheets/sheet1.xml"]);
  expect(sheet).toContain('<c r="L502" s="3">');
  expect(Number(/<col min="12" max="12" width="(\d+)"/.exec(sheet)[1])).toBeGreaterThan("2026-03-09 10:00".length);
});

test("a heading stands on the same side of its column as the values beneath it", async () => {
  const order = { ...orderAt("2026-03-01T00:00:00.000Z"), estimatedMinutes: 90 };
  const parts = unzipSync(await ordersForPeople([order], "UTC"));
  const styles = strFromU8(parts["xl/styles.xml"]).split("<cellXfs")[1].split("<xf ").slice(1);
  const sheet = strFromU8(parts["xl/worksheets/sheet1.xml"]);
  const headings = [...sheet.matchAll(/<c r="[A-Z]1" s="(\d)"[^>]*><is><t [^>]*>([^<]*)/g)];
  const atTheRight = headings.filter(([, style]) => styles[style].includes('"right"')).map(([, , text]) => text);
  expect(atTheRight).toEqual(["Minutes of work"]);
});
