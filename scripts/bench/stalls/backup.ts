import { createWriteStream } from "node:fs";
import { mkdtemp, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { finished } from "node:stream/promises";
import { connect, Producer } from "bayline";
import { backUpQueue, restoreQueue, Store, settingsOf } from "../../../packages/store/src/index.ts";
import { ordersFrom } from "../orders.ts";
import { figure } from "../report.ts";
import type { BenchServer } from "../server.ts";
import type { Measure } from "./measure.ts";

const BATCH = 1000;

async function secondsFor(work: Promise<unknown>): Promise<string> {
  const start = performance.now();
  await work;
  return `${figure((performance.now() - start) / 1000)} s`;
}

/** A tenth of the orders arrive during the backup, so its journal is measured too. */
export async function bigBackup(server: BenchServer, measure: Measure, size: number): Promise<void> {
  const [count, settings] = [200_000 * size, { redis: server.url, durability: "relaxed" } as const];
  const queue = await connect(settings);
  async function enqueue(from: number, to: number): Promise<void> {
    for (let first = from; first < to; first += BATCH) {
      await new Producer(queue).enqueueMany(ordersFrom(first, Math.min(BATCH, to - first)));
    }
  }
  const [source, copy] = [new Store(settingsOf(settings)), new Store(settingsOf({ ...settings, queue: "copy" }))];
  const folder = await mkdtemp(join(tmpdir(), "bayline-bench-"));
  const file = join(folder, "queue.backup");
  const early = Math.floor(count * 0.9);
  await enqueue(0, early);
  await measure(`backing up ${figure(count)} orders, as they come in`, async () => {
    const output = createWriteStream(file);
    const [seconds] = await Promise.all([secondsFor(backUpQueue(source, output)), enqueue(early, count)]);
    await finished(output.end());
    return `${figure((await stat(file)).size / 1e6)} MB in ${seconds}`;
  });
  await measure("restoring them", async () => {
    return `done in ${await secondsFor(restoreQueue(copy, file, { beforeUse: async () => {} }))}`;
  });
  await Promise.all([queue.close(), source.close(), copy.close(), rm(folder, { recursive: true })]);
}
