import { Roster } from "bayline";
import { expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import { DAY, HOUR, openQueue, order, rawClient } from "../support/index.ts";

const RENO = "Reno, NV";

/** Thursday, 00:00 UTC. Reno's one mechanic starts at 06:00 in Los Angeles, which is 14:00 UTC; Elko's two have no shift. */
async function openFleet() {
  const { queue, producer, advance } = await openQueue();
  const roster = new Roster(queue);
  await roster.add({ name: "m-1", site: RENO, shift: { hours: "06:00-14:30", timezone: "America/Los_Angeles" } });
  for (const name of ["m-2", "m-3"]) await roster.add({ name, site: "Elko" });
  await roster.off("m-2");
  await producer.enqueueMany([
    ...["r1", "r2"].map((id) => order(id, "major", { sites: [RENO] })),
    ...["e1", "e2"].map((id) => order(id, "minor", { sites: ["Elko"] })),
    order("cancelled", "minor"),
    order("site gone", "minor", { sites: ["Ely"] }),
  ]);
  await queue.setPolicy({ majorSlaMs: 17 * HOUR });
  await advance(3 * DAY);
  await producer.complete("r1");
  await producer.cancel("cancelled", { reason: "sold" });
  return { queue, bayline: cli({ queue: queue.name }) };
}

async function contentsOf(queue) {
  const redis = rawClient();
  const keys = (await redis.keys(`bayline:{${queue.name}}:*`)).sort();
  return Promise.all(keys.map(async (key) => [key, await redis.dumpBuffer(key)]));
}

const longestWaits = ({ bands }) => [bands.major.maxWaitHours, bands.minor.maxWaitHours];

test("the live queue's orders are replayed under its policy, roster and shifts, and nothing is written there", async () => {
  const { queue, bayline } = await openFleet();
  const before = await contentsOf(queue);
  const changes = [`add-mechanic=${RENO}`, "remove-mechanic=elko", "remove-mechanic=m-3,major-sla=1d"];
  const result = await bayline.json(["simulate", "--from-queue", ...changes.flatMap((each) => ["--compare", each])]);
  expect(await contentsOf(queue)).toEqual(before);
  expect(result).toMatchObject({ name: "queue's policy", mechanics: 3, visits: 4, policy: { majorSlaMs: 17 * HOUR } });
  expect(
    [result, ...result.comparisons.slice(0, 3)].map((run) => [...longestWaits(run), run.bands.major.slaBreaches]),
  ).toEqual([
    [16, 0, 1],
    [14, 0, 0],
    [16, 2, 1],
    [16, 2, 0],
  ]);
  expect(result.assumptions.join(" ")).toMatch(
    /1 order that nobody on today's roster.*1 order that needed no work here/,
  );
});

test.each([
  ["--from-queue --compare add-mechanic=Ely", /no such site: its sites are Reno, NV, Elko/],
  ["--from-queue --compare remove-mechanic=m-1", /nobody could ever take 2 orders: "r1"/],
  ["--from-queue --since 1d", /no order to replay/],
  ["--from-queue --sample", /one source of orders/],
  ["--from-queue --staff-for 0.9", /--staff-for must be a percentage/],
])("simulate %s is refused with its cause", async (flags, message) => {
  const { code, stderr } = await (await openFleet()).bayline.run(`simulate ${flags}`);
  expect([code, stderr]).toEqual([1, expect.stringMatching(message)]);
});
