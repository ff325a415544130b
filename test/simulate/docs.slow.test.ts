import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Assigner, Producer } from "bayline";
import { expect, test } from "vitest";
import { workWeek } from "../report/week.ts";
import { cli } from "../support/cli.ts";
import { DAY, HOUR, openQueue, order, START, scratchDir } from "../support/index.ts";
import { blocksIn, commandsIn, page, patternOf, section } from "../support/manual.ts";

const FIGURES = "docs/figures.md";

/** Runs an example with its files in `folder`. What the page shows must be in what it prints, and start it unless it begins with "…". */
async function check(bayline, { line, shown = "" }, folder) {
  const words = line.split(" ").slice(1);
  const ran = await bayline.run(words.map((word) => (/\.(csv|html|xlsx)$/.test(word) ? join(folder, word) : word)));
  expect(ran.code, ran.stderr).toBe(0);
  expect(ran.stdout.replace(bayline.queue, "default")).toMatch(patternOf(`${shown}…`));
}

const linesOf = (text) =>
  blocksIn(text, "sh")[0]
    .match(/.+/g)
    .map((line) => ({ line }));

test("the manual's what-ifs print what it shows", async () => {
  const folder = scratchDir();
  const text = section(FIGURES, "The what-if");
  const [orders, roster] = blocksIn(text, "csv");
  writeFileSync(join(folder, "orders.csv"), orders);
  writeFileSync(join(folder, "roster.csv"), roster);
  expect(commandsIn(text)).toHaveLength(3);
  for (const example of commandsIn(text)) await check(cli(), example, folder);
});

test("the manual's plans, reports and what-ifs of a live queue run, and print what it shows", async () => {
  const shop = await openQueue();
  await workWeek(shop);
  const bayline = cli({ queue: shop.queue.name });
  for (const example of [...linesOf(page(FIGURES)), ...commandsIn(section(FIGURES, "The report"))])
    await check(bayline, example, scratchDir());
});

test("the manual's exports and audit run, and print what it shows", async () => {
  const { queue, advance } = await openQueue();
  const producer = new Producer(queue, { name: "office" });
  const assigner = new Assigner(queue, { name: "foreman" });
  await producer.enqueue(order("RO-1", "major", { vehicle: "00601", sites: ["reno"], reportedAt: START - HOUR }));
  await producer.enqueueMany([
    order("RO-2", "critical", { sites: ["reno"] }),
    order("RO-3", "minor", { sites: ["reno"] }),
  ]);
  await advance(2 * HOUR);
  await assigner.next({ mechanic: "m-12" });
  await assigner.override("RO-3", { mechanic: "m-14", reason: "needed for a route" });
  await advance(2 * HOUR);
  await producer.defer("RO-1", { reason: "pads on order", until: START + 2 * DAY });
  await advance(2 * DAY);
  await assigner.next({ mechanic: "m-15" });
  await advance(3 * HOUR);
  await producer.complete("RO-1", { mechanic: "m-15" });
  for (const example of [
    ...linesOf(section("docs/files.md", "Exports")),
    ...commandsIn(section(FIGURES, "The audit")),
  ]) {
    await check(cli({ queue: queue.name }), example, scratchDir());
  }
});
