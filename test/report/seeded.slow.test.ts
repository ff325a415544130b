import { audit, report } from "bayline";
import { expect, test } from "vitest";
import { DAY, HOUR, openQueue } from "../support/index.ts";
import { rewriteAsOlder } from "./older.ts";
import { dayOf, factsOf, forSite, listsOf, recordOf, scopeOf } from "./plain-report.ts";
import { randomHistory } from "./random-history.ts";

/** Seven hours behind UTC all year. */
const timezone = "America/Phoenix";
const BEHIND = 7 * HOUR;
const nameOf = (midnight) => new Date(midnight).toISOString().slice(0, 10);

/** Reasons that differ only in capitals are one, under either spelling. */
function inLowerCase(value) {
  return JSON.parse(JSON.stringify(value), (key, each) => (key === "reason" ? each.toLowerCase() : each));
}

function expectPeriod(given, record, period, site) {
  const facts = factsOf(record, period);
  expect(given.total).toEqual(scopeOf(forSite(facts, site)));
  for (const name of site ? [site] : ["Elko", "Ely", "Reno"]) {
    expect(given.sites[name] ?? scopeOf([]), name).toEqual(scopeOf(forSite(facts, name)));
  }
  const days = [];
  for (let start = period.start; start < period.end && start <= period.now; start += DAY) {
    days.push({ day: nameOf(start), ...dayOf(record, facts, { ...period, start, end: start + DAY }, site) });
  }
  expect(given.days).toEqual(days);
  return forSite(facts, site);
}

test.each(["a", "b", "c", "d"])("every figure equals a plain calculation, over random history %s", async (seed) => {
  const shop = await openQueue();
  const { pictures, now } = await randomHistory(shop, seed, 400);
  const record = recordOf(pictures);
  const today = now - ((now - BEHIND) % DAY);
  const seen = new Set();
  const periods = [
    { daysAgo: 2, length: 4 },
    { daysAgo: 11, length: 8 },
    { daysAgo: 13, length: 3, site: "Reno" },
    { daysAgo: 6, length: 6, site: "Elko" },
  ];
  for (const { daysAgo, length, site } of periods) {
    const start = today - daysAgo * DAY;
    const end = start + length * DAY;
    const given = inLowerCase(await report(shop.queue, { from: nameOf(start), to: nameOf(end - DAY), timezone, site }));
    const facts = expectPeriod(given, record, { start, end, now }, site);
    expectPeriod(given.previous, record, { start: start - length * DAY, end: start, now }, site);
    expect(given).toMatchObject(listsOf(facts, Math.min(end, now)));
    if (site) expect(Object.keys(given.sites)).toEqual([site]);
    for (const { figure } of facts) seen.add(figure);
  }
  // A history that lacked some kind of fact would hold its figure to nothing.
  expect([...seen].sort().join(" ")).toBe(
    "cancelled completed completedOnTime hardDeadlinesMet hardDeadlinesMissed hold lateAtEnd openAtEnd opened out overrides repeats visits wait",
  );
});

const DEFERRALS = { failure: "failure-pause", busy: "busy-pause" };

/** The period or lane in which a time falls. */
const during = (spans, time) => spans.find(({ from, to }) => Date.parse(from) <= time && time < Date.parse(to));

test.each(["e", "f"])("the audit has each order as reads showed it, over random history %s", async (seed) => {
  const shop = await openQueue();
  const { pictures } = await randomHistory(shop, seed, 250);
  const periods = new Map();
  let compared = 0;
  for (const [id, last] of pictures.at(-1).orders) {
    const answer = await audit(shop.queue, id);
    periods.set(id, answer.periods);
    // A source may put a closing before the pictures that had the order open.
    if (answer.history.some(({ closedAt }) => closedAt)) continue;
    pictures.forEach(({ at, orders }, index) => {
      const seen = orders.get(id);
      if (seen?.closedAt !== null || !(pictures[index + 1]?.at > at)) return;
      const standing = seen.state === "deferred" ? (DEFERRALS[seen.deferredFor] ?? seen.deferredFor) : seen.state;
      // No event says when a lease runs out.
      if (during(answer.periods, at).standing === "claimed" && standing !== "claimed") return;
      expect(during(answer.periods, at).standing, `${last.orderId} at step ${index}`).toBe(standing);
      if (seen.holder === null) expect(during(answer.lanes, at).lane, `${id} at step ${index}`).toBe(seen.lane);
      compared++;
    });
  }
  expect(compared).toBeGreaterThan(500);
  await rewriteAsOlder(shop.queue, "0.2.0");
  for (const [id, expected] of periods) expect((await audit(shop.queue, id)).periods, id).toEqual(expected);
});
