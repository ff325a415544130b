import { expect, test } from "vitest";
import { tableSection } from "./section.ts";
import { sheetOf } from "./sheet.ts";
import { tableOf } from "./table.ts";

const ROWS = [
  { site: "<Reno>", waited: 100.25, was: 2, late: true, day: "2026-03-01" },
  { site: "Elko", waited: null, was: null, late: false, day: "2026-03-02" },
];
const TABLE = tableOf(ROWS, {
  title: "Waits",
  columns: [
    { title: "Site", kind: "text", value: ({ site }) => site, titleIn: { page: "Shop" } },
    { title: "Wait", kind: "wait", value: ({ waited }) => waited, before: ({ was }) => was },
    { title: "Late", kind: "flag", value: ({ late }) => late },
    { title: "Day", kind: "day", value: ({ day }) => day, only: ["workbook"] },
  ],
});

function wordsOn(section) {
  return section.text.split(/<.*?>/).filter(Boolean);
}

test("a workbook gets values that can be summed and sorted, with their unit in the heading", () => {
  expect(sheetOf(TABLE)).toEqual([
    ["Site", "Wait, hours", "Late", "Day"],
    ["<Reno>", 100.25, true, new Date("2026-03-01")],
    ["Elko", null, false, new Date("2026-03-02")],
  ]);
});

test("a page gets the same table in words, with users' text as text", () => {
  expect(wordsOn(tableSection(TABLE))).toEqual([
    ...["Waits", "Under each figure is that of the period before."],
    ...["Shop", "Wait", "Late"],
    ...["&#60;Reno&#62;", "4.2 d", "2 h", "yes"],
    ...["Elko", "–", "–", "no"],
  ]);
});

test("a page leaves out a table with no rows, unless it has a sentence for that", () => {
  expect(tableSection({ ...TABLE, rows: [] })).toBe("");
  expect(wordsOn(tableSection({ ...TABLE, rows: [], whenEmpty: "Nobody waited." }))).toEqual([
    "Waits",
    "Nobody waited.",
  ]);
});
