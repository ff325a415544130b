import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { streamOf } from "../../test/files.ts";
import { readRoster } from "./read-roster.ts";

const CLEAN = "name,site,capacity\n1041,Bay 2,\n007,12,2\n";
const read = (content, options = {}) => readRoster(streamOf(content), { timezone: "UTC", ...options });

test.each(
  Object.entries({
    "a thousands mark": CLEAN.replace("1041", '"1,041"'),
    "whole numbers with a point": CLEAN.replace("1041", "1041.0").replace("12", "12.0"),
    "zeros kept by a formula": CLEAN.replace("007", '="007"'),
    "a no-break space": CLEAN.replace(" ", "\u00a0"),
    "n/a for no capacity": CLEAN.replace("2,\n", "2,n/a\n"),
    "a row of totals": `${CLEAN}Total,,3\n`,
  }),
)("a roster with %s gives the same mechanics", async (_, content) => {
  expect((await read(content)).mechanics).toMatchObject([
    { name: "1041", site: "Bay 2", capacity: 1 },
    { name: "007", site: "12", capacity: 2 },
  ]);
});

test("a site that is called Total is no row of totals", async () => {
  expect((await read("site,name\nTotal,Ann")).mechanics).toMatchObject([{ name: "Ann", site: "Total" }]);
});

test.each(["1.04E+03", "#REF!"])("a mechanic whom a spreadsheet has made %s is refused", async (name) => {
  await expect(read(`name,site\n${name},Reno`)).rejects.toThrow(/line 2 of the roster: name .* spreadsheet/);
});

test("a roster names the columns that it does not use", async () => {
  const { notices } = await read("name,site,Start,End\nAnn,Reno,07:00,15:00");
  expect(notices).toEqual([expect.stringMatching(/not used: "Start", "End".* hours/)]);
});

test("a roster that is not Unicode shows what its letters became, until its encoding is named", async () => {
  const bytes = iconv.encode("name,site\nPaweł,Reno", "windows-1250");
  expect((await read(bytes)).notices).toEqual([expect.stringContaining('giving "Pawe³"')]);
  expect(await read(bytes, { encoding: "windows-1250" })).toMatchObject({
    mechanics: [{ name: "Paweł" }],
    notices: [],
  });
});
