import { readFileSync } from "node:fs";
import { connect, Dispatcher, Producer, Roster } from "bayline";
import { expect, test } from "vitest";
import { afterUse, startRedis } from "../support/index.ts";

const page = readFileSync(new URL("../../docs/architecture.md", import.meta.url), "utf8");
const rows = page.match(/^\|`\w+`\|(✓?\|){4}/gm).map((row) => row.split("|").map((cell) => cell.trim()));

test("the order that architecture.md traces is in just the keys that its table says", async () => {
  const server = await startRedis();
  const client = server.client();
  const queue = await connect({ redis: server.url });
  afterUse(() => queue.close());
  async function expectColumn(column) {
    const found = [];
    for (const key of await client.keys("bayline:*")) {
      const type = await client.type(key);
      const content =
        type === "hash" ? await client.hgetall(key) : type === "zset" && (await client.zrange(key, 0, -1));
      if (JSON.stringify(content).includes("RO-1") && !key.endsWith(":requests"))
        found.push(`\`${key.split(":")[2]}\``);
    }
    expect(found.sort()).toEqual(rows.flatMap((cells) => (cells[column + 2] === "✓" ? [cells[1]] : [])).sort());
  }
  const dispatcher = new Dispatcher(queue);
  await new Roster(queue).add({ name: "m-1", site: "Reno" });
  const report = {
    orderId: "RO-1",
    vehicle: "601",
    severityBand: "major",
    sites: ["Reno"],
    defectKey: "leak",
  } as const;
  await new Producer(queue).enqueue(report);
  await expectColumn(0);
  const claim = await dispatcher.claim();
  await expectColumn(1);
  await dispatcher.assign(claim, { mechanic: "m-1" });
  await expectColumn(2);
  await dispatcher.complete(claim);
  await expectColumn(3);
});
