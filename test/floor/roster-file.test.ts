import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readRoster } from "../../packages/intake/src/index.ts";
import { scratchDir } from "../support/index.ts";
import { openShop } from "./shop.ts";

const NIGHTS = { hours: "22:00-06:00", days: "mon-fri", timezone: "America/Chicago" };

async function openImports(mechanics) {
  const shop = await openShop(mechanics);
  const file = join(scratchDir(), "roster.csv");
  async function load(rows, timezone?) {
    writeFileSync(file, rows.join("\n"));
    const { mechanics } = await readRoster(file, { timezone, known: await shop.roster.list() });
    return shop.roster.import(mechanics);
  }
  return { ...shop, load };
}

test("a roster file changes only the columns that it has, and calls nobody back from time off", async () => {
  const { roster, load, mechanic } = await openImports({});
  await load(
    ["name,site,skills,hours,days,bands,capacity", "m-1,reno,brakes,22:00-06:00,mon-fri,major,2"],
    NIGHTS.timezone,
  );
  const { mechanic: before } = await roster.off("m-1", { until: "2026-02-03T05:00Z" });
  expect((await load(["name,site", "m-1,reno"])).unchanged).toEqual(["m-1"]);
  expect(await mechanic("m-1")).toEqual(before);

  await load(["name,site,hours", "m-1,reno,21:00-05:00"]);
  expect(await mechanic("m-1")).toMatchObject({ skills: ["brakes"], shifts: [{ ...NIGHTS, hours: "21:00-05:00" }] });
  await load(["name,site,skills,hours,days", "m-1,reno,,,"]);
  expect(await mechanic("m-1")).toMatchObject({ skills: [], shifts: [], capacity: 2, offUntil: before.offUntil });
});

test("several rows give one mechanic several shifts, and need not repeat the rest", async () => {
  const { load, mechanic } = await openImports({});
  const rows = ["name,site,skills,hours,days", "m-1,reno,air,18:00-07:00,tue", "m-2,reno,,,", "M-1,,,14:00-20:00,thu"];
  expect((await load(rows, "UTC")).added).toEqual(["m-1", "m-2"]);
  expect(await mechanic("m-1")).toMatchObject({
    skills: ["air"],
    offUntil: "2026-01-01T14:00:00.000Z",
    shifts: [
      { hours: "18:00-07:00", days: "tue" },
      { hours: "14:00-20:00", days: "thu" },
    ],
  });
  expect((await load(rows)).unchanged).toHaveLength(2);
  expect((await load(["name,site", "m-1,reno"])).unchanged).toEqual(["m-1"]);
});

test.each([
  ["rows that disagree", ["name,site", "m-1,reno", "m-1,elko"], /line 3 .* gives m-1 another site than line 2/],
  ["a lost letter", ["name,site", "Zoë,M\ufffdnchen"], /line 2 .* has lost a letter/],
  ["hours that may be for either shift", ["name,site,hours", "m-1,reno,06:00-14:00"], /add the column days/],
  ["hours that may be the afternoon", ["name,site,hours,days", "m-1,reno,2-10,mon"], /line 2 .* 24-hour clock/],
])("a roster file with %s is refused, and says why", async (_, rows, message) => {
  const { load } = await openImports({ "m-1": { shifts: [NIGHTS, { ...NIGHTS, days: "sun" }] } });
  await expect(load(rows)).rejects.toThrow(message);
});
