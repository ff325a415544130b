import { expect, test } from "vitest";
import { checkAgreement } from "../support/agreement.ts";
import { idsOf, openQueue, order, sharedRedisUrl, spawnProgram, waitFor } from "../support/index.ts";

test("8 processes drain 10,000 orders, each exactly once", async () => {
  const { queue, producer } = await openQueue({ clock: undefined });
  const orders = Array.from({ length: 10_000 }, (_, index) =>
    order(`RO-${index}`, ["critical", "major", "minor"][index % 3]),
  );
  await producer.enqueueMany(orders);
  const expected = idsOf(await queue.list({ limit: 0 }));
  const program = new URL("fixtures/drain.ts", import.meta.url);
  const workers = await Promise.all(
    Array.from({ length: 8 }, () => spawnProgram(program, [sharedRedisUrl(), queue.name])),
  );
  await Promise.all(workers.map((worker) => worker.waitForLine((line) => line.ready)));
  for (const worker of workers) worker.stdin.write("go\n");
  await waitFor(async () => (await queue.stats()).closed === orders.length, "the queue to drain", 100_000);
  for (const worker of workers) worker.stdin.end();
  const shares = await Promise.all(
    workers.map(async (worker) => (await worker.waitForLine((line) => line.handled)).handled),
  );
  expect(shares.flat().sort()).toEqual(idsOf(orders).sort());
  expect(shares.every((share) => share.length > 0)).toBe(true);
  const claimed = [];
  for (let events = await queue.events(); events.length > 0; events = await queue.events({ after: events.at(-1).id })) {
    claimed.push(...events.filter(({ type }) => type === "claimed"));
  }
  expect(idsOf(claimed)).toEqual(expected);
  expect(await checkAgreement(queue)).toEqual([]);
});
