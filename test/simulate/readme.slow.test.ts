import { expect, test } from "vitest";
import { openShop } from "../floor/shop.ts";
import { cli } from "../support/cli.ts";
import { DAY, order, START } from "../support/index.ts";
import { page } from "../support/manual.ts";

test("the README's comparison with first come, first served is what its command gives", async () => {
  const readme = page("README.md");
  const [, line, table] = /npm start -- (simulate --sample.*?)\n```\n\n(.*?)\n\n/s.exec(readme);
  const result = await cli().json(line);
  const [head, , ...rows] = table.split("\n").map((row) =>
    row
      .split("|")
      .slice(2, -1)
      .map((cell) => cell.trim()),
  );
  const runs = head.map((name) => (name === "Bayline" ? result : result.comparisons.find((run) => run.name === name)));
  expect(rows).toEqual([
    ...["critical", "major", "minor"].map((band) =>
      runs.map(({ bands }) => `${bands[band].p95WaitHours.toFixed(1)} h`),
    ),
    runs.map(({ bands }) => String(bands.critical.slaBreaches)),
    runs.map(({ visits }) => visits.toLocaleString("en-US")),
  ]);
  expect(table).toContain(`of ${result.bands.critical.orders}|`);
});

test("the README's plan is what the command gives", async () => {
  const { queue, producer } = await openShop({
    "m-12": { site: "Reno", shift: { hours: "07:00-15:30", timezone: "UTC" } },
  });
  await producer.enqueueMany([
    order("RO-7", "major", { vehicle: "00601", estimatedMinutes: 180 }),
    order("RO-8", "minor", { vehicle: "00601", estimatedMinutes: 60 }),
    order("RO-9", "minor", {
      vehicle: "00602",
      hardDeadline: true,
      slaDeadline: START + 2 * DAY,
      skills: ["inspection"],
    }),
  ]);
  await producer.locate("00601", "away");
  const { stdout } = await cli({ queue: queue.name }).run(["plan", "--days", "2"]);
  expect(page("README.md")).toContain(`$ bayline plan --days 2\n${stdout}`);
});
