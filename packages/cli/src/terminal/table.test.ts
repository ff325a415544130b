import stringWidth from "string-width";
import { expect, test } from "vitest";
import { tableLines } from "./table.ts";

const rows = [
  { id: "RO-1000001", site: "reno", summary: "ブレーキの空気漏れ、後ろの車軸で音がする 🚚" },
  { id: "RO-2", site: "a site with a very long name", summary: "Mirror" },
];
const columns = [
  { title: "ID", value: (row) => row.id },
  { title: "NONE", value: () => null },
  { title: "SUMMARY", value: (row) => row.summary, shrinksTo: 10, optional: true },
  { title: "SITE", value: (row) => row.site, shrinksTo: 6, optional: true },
];

test("a table fits any screen that has room for its ids, which are never cut", () => {
  for (let room = 10; room < 100; room++) {
    const lines = tableLines(rows, columns, room);
    expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(room);
    expect(lines[1]).toContain("RO-1000001");
  }
});

test("into a pipe nothing is cut, and wide characters line up", () => {
  const [heading, first, second] = tableLines(rows, columns, Infinity);
  expect(first).toContain(rows[0].summary);
  expect(stringWidth(first.split("reno")[0])).toBe(heading.indexOf("SITE"));
  expect(second.slice(heading.indexOf("SITE"))).toBe(rows[1].site);
});

test("thousands are marked alike in whole numbers and in those with a fraction", () => {
  const lines = tableLines([1234, 1234.5], [{ title: "HOURS", value: (hours) => hours }], 80);
  expect(lines.slice(1).map((line) => line.trim())).toEqual(["1,234", "1,234.5"]);
});
