import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import { openQueue, order, scratchDir } from "../support/index.ts";

function saved(name, text) {
  const path = join(scratchDir(), name);
  writeFileSync(path, text);
  return path;
}

/** One mechanic is busy until hour 336, when both have escalated, with no head start, and the minor is the older. */
const ORDERS = `id,unit,band,reported,estimated minutes
first,1,major,2026-03-01 00:00,20160
minor,2,minor,2026-03-01 00:00,
major,3,major,2026-03-02 00:00,
critical,4,critical,2026-03-14 23:00,`;
const figures = (orders, p50WaitHours, p95WaitHours, slaBreaches) => ({
  orders,
  p50WaitHours,
  p95WaitHours,
  maxWaitHours: p95WaitHours,
  slaBreaches,
});
const longest = ({ bands }) => Object.values(bands).map((band) => band.maxWaitHours);

test("the chosen policy, each comparison and both baselines give the waits worked out on paper", async () => {
  const { queue } = await openQueue();
  const before = await queue.events();
  const line =
    "simulate - --mechanics 1 --policy minor-escalates-after=13d,major-escalates-after=13d --compare minor-escalates-after=never --compare mechanics=2";
  const result = await cli({ queue: queue.name }).json(line, { input: ORDERS });
  expect(result.bands).toEqual({
    critical: figures(1, 1, 1, 0),
    major: figures(2, 0, 316, 2),
    minor: figures(1, 338, 338, 0),
  });
  expect(result.comparisons.map((run) => [run.name, ...longest(run), run.bands.critical.slaBreaches])).toEqual([
    ["minor-escalates-after=never", 1, 314, 340, 0],
    ["mechanics=2", 0, 0, 0, 0],
    ["first come, first served", 5, 314, 336, 1],
    ["no aging", 1, 314, 340, 0],
    ["without finishVisits", 1, 316, 338, 0],
  ]);
  expect(await queue.events()).toEqual(before);
  expect(await queue.list()).toEqual([]);
});

test("bad rows are listed, the rest is replayed, and the report keeps users' text as text", async () => {
  const site = "<img src=x onerror=alert(1)>";
  const input = `id,unit,band,site\na,1,minor,${site}\nb,2,soon,reno\na,3,minor,reno\nc,4,minor,`;
  const report = join(scratchDir(), "report.html");
  const run = () => cli().run(["simulate", "-", "--mechanics", "1", "--report", report, "--json"], { input });
  const ran = await run();
  expect(ran.code).toBe(1);
  expect(ran.stderr).toMatch(/line 3: severityBand "soon".*\nline 4: line 2 already uses the id "a" for vehicle 1/);
  expect(ran.json.badRows.map((row) => row.line)).toEqual([3, 4]);
  expect(ran.json.bands).toMatchObject({ critical: figures(0, null, null, 0), minor: figures(2, 0, 2, 0) });
  const page = readFileSync(report, "utf8");
  expect(page).toContain("&#60;img src=x");
  expect(page).not.toMatch(/<img|<script|<link|https?:|NaN|undefined/);
  expect((await run()).stdout).toBe(ran.stdout);
  expect(readFileSync(report, "utf8")).toBe(page);
});

test("an export replays its completed orders too, in their retuned bands", async () => {
  const { queue, producer } = await openQueue();
  await producer.enqueueMany([
    order("done", "minor"),
    order("gone", "minor"),
    order("down", "critical", { severityScore: 90 }),
  ]);
  await producer.complete("done");
  await producer.cancel("gone", { reason: "sold" });
  await producer.retune([{ orderId: "down", severityBand: "major" }], { reason: "seen" });
  const bayline = cli({ queue: queue.name });
  const { bands } = await bayline.json("simulate - --mechanics 1", { input: (await bayline.run("export")).stdout });
  expect(Object.values(bands).map((band) => band.orders)).toEqual([0, 1, 1]);
});

test.each([
  ["", /--mechanics N.*--roster FILE/],
  ["--mechanics 1 --reserve minor=1", /nobody could ever take 3 orders: "first" \(major, at any site\), "major"/],
  ["--mechanics 1 --hours 8-5", /--hours "8-5".*24-hour/],
  ["--mechanics 1 --policy minor-rise=3d", /--policy .*minor-rises-after/],
  ["--mechanics 1 --policy minor-rises-after=40d", /must not be later/],
])("simulate %s is refused with its cure", async (flags, message) => {
  const { code, stdout, stderr } = await cli().run(`simulate - ${flags}`, { input: ORDERS });
  expect([code, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(message);
});

test("a roster's bad row is named by its line", async () => {
  const roster = saved("roster.csv", "Day shift\nMechanic;Shop;Bands\nm-1;reno;Minor\nm-2;reno;urgent");
  const { stderr } = await cli().run(["simulate", "-", "--roster", roster], { input: ORDERS });
  expect(stderr).toMatch(/line 4 of the roster: bands/);
});
