import { expect, test } from "vitest";
import { streamOf } from "../../test/files.ts";
import { surveyFile } from "./survey-file.ts";

async function open(content, mapping = {}) {
  const file = await surveyFile(streamOf(content), { timezone: "UTC", ...mapping }, "sync");
  const rows = [...file.sheet.table.rows()];
  return { ...file, rows, read: () => rows.map((row) => file.reader.read(row, file.statuses.read(row))) };
}

test("a cell that can't be read is listed, and the rest of its row is still read", async () => {
  const file = await open("WO,Unit,OOS,Score,Due,Est hours,Skills\n1,T1,yes,high,ASAP,about 1.5,#REF!");
  const [{ order, unreadable }] = file.read();
  expect(order).toEqual({ orderId: "1", vehicle: "T1", outOfService: true });
  expect(unreadable.map(({ field, text }) => [field, text])).toEqual([
    ["severityScore", "high"],
    ["slaDeadline", "ASAP"],
    ["skills", "#REF!"],
    ["estimatedMinutes", "about 1.5"],
  ]);
  expect(unreadable[3].message).toBe('estimatedMinutes "about 1.5" is not a number');
});

test("a row says which of its meanings come only from a wildcard", async () => {
  const content = "WO,Unit,Priority,Status\n1,T1,P1,Closed\n2,T2,P9,COMP\n3,T3,P1,Awaiting tow\n4,T4,,Towed";
  const mapping = { bands: { P1: "critical", "*": "minor" }, statuses: { COMP: "completed", "*": "completed" } };
  const marks = (await open(content, mapping)).read().map((row) => row.byWildcard);
  expect(marks).toEqual([undefined, ["severity"], ["status"], ["status", "severity"]]);
});

test("a closing date says when it has no time of day", async () => {
  const { reader, rows } = await open("WO,Unit,OOS\n1,T1,yes");
  const cells = ["2026-12-21", "2026-12-21 00:00:00", "2026-12-21 09:00", undefined];
  expect(cells.map((cell) => reader.readClosing(rows[0], cell).dateOnly)).toEqual([true, true, undefined, undefined]);
});

test("a summary that has lost a letter is listed, and kept for a critical's mechanic to read", async () => {
  const [{ order, unreadable }] = (await open("WO,Unit,OOS,Defect\n1,T1,yes,Jos\ufffd says no brakes")).read();
  expect([order.summary, unreadable[0].field]).toEqual(["Jos\ufffd says no brakes", "summary"]);
});
