import { readdirSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { stopEmbedded } from "../../packages/embedded/src/index.ts";
import { cli } from "../support/cli.ts";
import { openQueue, order, rawClient, scratchDir, startRedis } from "../support/index.ts";

test.each([
  ["add B --vehicle 1 --severity-score 80 --band minor", 1, "VALIDATION", /--band .* lower than --severity-score 80/],
  ["add B --vehicle 1 --score 10 --site --oos", 2, "VALIDATION", /'--site' has no value/],
  ["add B --vehicle 1 --oos --data {}", 1, "VALIDATION", /--order-data/],
  ["defer A --reason parts --until yesterday", 1, "VALIDATION", /--until "yesterday" has passed/],
  ["cancel A", 2, "VALIDATION", /--reason/],
  ["show B", 1, "NOT_FOUND", /no order B/],
  ["update A --clear nonsense", 1, "VALIDATION", /^--clear must be one of/],
  [
    "complete A --mechanic m-1",
    1,
    "INVALID_STATE",
    /^m-1 does not hold order A, which is waiting: leave --mechanic out/,
  ],
  [
    "policy --major-sla 0s",
    1,
    "VALIDATION",
    /^--major-sla must be more than zero, and at most 80 years: write it as 90m/,
  ],
  ["list redis://user:hunter2@127.0.0.1", 2, "VALIDATION", /unexpected '<URL>'/],
])("`%s` is refused in one line, and changes nothing", async (line, status, code, message) => {
  const { queue, producer } = await openQueue();
  await producer.enqueue(order("A", "minor"));
  const ran = await cli({ queue: queue.name }).run(`${line} --json`);
  expect([ran.code, ran.json.error]).toMatchObject([status, { code, message: expect.stringMatching(message) }]);
  expect(ran.stderr.endsWith(`error: ${ran.json.error.message}\n`)).toBe(true);
  expect(await queue.events()).toHaveLength(1);
});

test("a Redis that could lose orders, or is down, ends with 3 and shows no password", async () => {
  const redis = await startRedis();
  await rawClient(redis.url).config("SET", "appendfsync", "everysec");
  const bayline = cli({ redis: redis.url });
  const refused = await bayline.run("add A --vehicle 1 --oos");
  expect([refused.code, refused.stderr]).toEqual([3, expect.stringContaining("--durability relaxed")]);
  const accepted = await bayline.run("add A --vehicle 1 --oos --durability relaxed --replicas 0");
  expect(accepted.code).toBe(0);
  await redis.stop();
  const down = await bayline.run("list --json");
  expect([down.code, down.json.error.code]).toEqual([3, "CONNECTION"]);
  expect(JSON.stringify([refused, accepted, down])).not.toContain(new URL(redis.url).password);
});

test("--data uses the embedded Redis even where the environment names another, and its orders outlast stop", async () => {
  const dataDir = scratchDir();
  onTestFinished(async () => void (await stopEmbedded({ dataDir })));
  const { queue } = await openQueue();
  const bayline = cli({ queue: queue.name });
  await bayline.json(["add", "A", "--vehicle", "1", "--oos", "--data", dataDir]);
  expect(await bayline.json(["stop", "--data", dataDir])).toMatchObject({ stopped: true });
  expect(await bayline.json(["list", "--data", dataDir])).toMatchObject([{ orderId: "A" }]);
  expect([await queue.list(), readdirSync(dataDir)]).toEqual([[], ["bayline-redis"]]);
});
