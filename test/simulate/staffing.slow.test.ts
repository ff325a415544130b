import { expect, test } from "vitest";
import { simulate } from "../../packages/simulate/src/index.ts";
import { Bracket } from "../../packages/simulate/src/staffing/bracket.ts";
import { cli } from "../support/cli.ts";
import { HOUR, order, START } from "../support/index.ts";

/** Criticals of three hours each, with four to their deadline: a mechanic gets one of those that come together done in time. */
function rush(name, count, hour, more = {}) {
  return Array.from({ length: count }, (_, index) => ({
    order: order(`${name}-${hour}-${index}`, "critical", {
      reportedAt: START + hour * HOUR,
      estimatedMinutes: 180,
      ...more,
    }),
  }));
}

async function needs(arrivals, options) {
  const { staffing } = await simulate(arrivals, options);
  return Object.fromEntries(staffing.sites.map((site) => [site.site, site]));
}

test("whatever number is enough, the search ends on it", () => {
  for (let least = 1; least <= 70; least++) {
    const bracket = new Bracket();
    let [tried, tries] = [0, 0];
    for (; !bracket.isLeast(tried); tries++) {
      tried = bracket.next;
      if (tried >= least) bracket.passed(tried);
      else bracket.failed(tried);
    }
    expect([tried, tries <= 15]).toEqual([least, true]);
  }
});

test("each site gets the fewest mechanics who meet the target, and what one fewer would cost", async () => {
  const rows = [...rush("r", 10, 0, { sites: ["Reno"] }), ...rush("e", 1, 0, { sites: ["Elko"] })].map(
    ({ order: { orderId, sites } }) => `${orderId},${orderId},critical,${sites[0]},180`,
  );
  const input = ["id,unit,band,site,estimated minutes", ...rows].join("\n");
  const result = await cli().json("simulate - --staff-for 70%", { input });
  expect(result.staffing).toEqual({ Reno: 7, Elko: 1 });
  expect(result.staffingDetails.Reno.oneFewer).toMatchObject({
    mechanics: 6,
    onTimePercent: { critical: 60 },
    lateOrders: 4,
  });
  expect([result.mechanics, result.bands.critical.slaBreaches]).toEqual([8, 3]);
});

test("where no number is enough it says why, and what would do for the other bands", async () => {
  const arrivals = [
    ...rush("night", 2, 1, { sites: ["Reno"] }),
    ...rush("due", 3, 12, { sites: ["Reno"], severityBand: "major", slaDeadline: START + 16 * HOUR }),
    ...rush("long", 1, 8, { sites: ["Elko"], estimatedMinutes: 300 }),
  ];
  expect(await needs(arrivals, { staffFor: 90, shift: { hours: "08:00-16:00", timezone: "UTC" } })).toMatchObject({
    Reno: {
      mechanics: null,
      reason: expect.stringMatching(/^2 of 2 critical .* shop is shut$/),
      enough: { mechanics: 3 },
    },
    Elko: { mechanics: null, reason: expect.stringMatching(/longer than the deadline allows$/) },
  });
});

test("a truck that is in at another site makes the search give up, not go on for ever", async () => {
  const arrivals = [
    ...rush("reno", 1, 0, { vehicle: "7", sites: ["Reno"], severityBand: "major", estimatedMinutes: 600 }),
    ...rush("elko", 1, 1, { vehicle: "7", sites: ["Elko"], severityBand: "major", slaDeadline: START + 6 * HOUR }),
  ];
  expect(await needs(arrivals, { staffFor: 100 })).toMatchObject({
    Reno: { mechanics: 1 },
    Elko: { mechanics: null, reason: expect.stringMatching(/at other sites/), enough: { mechanics: 1 } },
  });
});

test("sites that share orders are together given no more than they need", async () => {
  const { Reno, Elko } = await needs(rush("either", 5, 0, { sites: ["Reno", "Elko"] }), { staffFor: 100 });
  expect(Reno.mechanics + Elko.mechanics).toBe(5);
});

test("with a roster, the search keeps its shifts and the only mechanic who has a skill", async () => {
  const shift = (hours) => ({ hours, timezone: "UTC" });
  const roster = [
    { name: "day", site: "Reno", shift: shift("06:00-14:00") },
    { name: "late", site: "Reno", shift: shift("14:00-22:00") },
    ...["a", "b"].map((name) => ({ name, site: "Elko" })),
    { name: "c", site: "Elko", skills: ["brakes"] },
  ];
  const arrivals = [
    ...rush("handed over", 2, 13, { sites: ["Reno"] }),
    ...rush("e", 1, 0, { sites: ["Elko"], skills: ["brakes"] }),
  ];
  expect(await needs(arrivals, { staffFor: 100, roster })).toMatchObject({
    Reno: { mechanics: 4 },
    Elko: { mechanics: 1 },
  });
});
