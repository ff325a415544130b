import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Assigner, Producer } from "bayline";
import { expect, test } from "vitest";
import { workWeek } from "../report/week.ts";
import { cli } from "../support/cli.ts";
import { DAY, HOUR, openQueue, order, START, scratchDir } from "../support/index.ts";

function blocks(page, language) {
  const text = readFileSync(new URL(`../../docs/${page}`, import.meta.url), "utf8");
  return [...text.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map((match) => match[1]);
}

/** Runs an example with its files in `folder`. What the page shows must start what it prints, or after "…" be in it. */
async function check(bayline, example, folder) {
  const [line, ...shown] = example.split("\n");
  const words = line.replace(/^(\$ )?bayline /, "").split(" ");
  const ran = await bayline.run(words.map((word) => (/\.(csv|html|xlsx)$/.test(word) ? join(folder, word) : word)));
  expect(ran.code, ran.stderr).toBe(0);
  if (shown[0] === "…") return expect(ran.stdout).toContain(shown.slice(1).join("\n"));
  expect(ran.stdout.slice(0, shown.join("\n").length)).toBe(shown.join("\n"));
}

test("the examples of simulate.md print what it shows", async () => {
  const folder = scratchDir();
  const [orders, roster] = blocks("simulate.md", "csv");
  writeFileSync(join(folder, "orders.csv"), orders);
  writeFileSync(join(folder, "roster.csv"), roster);
  const examples = blocks("simulate.md", "console");
  expect(examples).toHaveLength(3);
  for (const example of examples) await check(cli(), example, folder);
});

test("the examples of --from-queue run", async () => {
  const shop = await openQueue();
  await workWeek(shop);
  for (const example of blocks("simulate.md", "sh")[0].trim().split("\n"))
    await check(cli({ queue: shop.queue.name }), example);
});

test("the examples of audit.md run, and print what it shows", async () => {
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
  for (const example of [...blocks("audit.md", "sh")[0].trim().split("\n"), ...blocks("audit.md", "console")]) {
    await check(cli({ queue: queue.name }), example, scratchDir());
  }
});
