import { join } from "node:path";
import { connect, Scheduler, Worker } from "bayline";
import { expect, test } from "vitest";
import { readRecord } from "../../scripts/chaos/check/evidence.ts";
import { checkKeys } from "../../scripts/chaos/check/keys.ts";
import { Shop } from "../../scripts/chaos/check/shop.ts";
import { profileOf, SITES } from "../../scripts/chaos/workload.ts";
import { addDocumentedUser, META, openFleet } from "../faults/kit.ts";
import { cli } from "../support/cli.ts";
import { afterUse, DAY, MINUTE, scratchDir, startRedis, waitFor } from "../support/index.ts";

const COUNT = Number(process.env.BAYLINE_TEST_ORDERS ?? 200_000);

test(
  "200,000 orders are backed up while workers run, and restored whole on a second server, through a kill -9",
  async () => {
    const config = { "auto-aof-rewrite-percentage": "0" };
    const [first, second] = await Promise.all([startRedis({ config }), startRedis({ config })]);
    const [from, to] = [await addDocumentedUser([first], first.url), await addDocumentedUser([second], second.url)];
    const { queue, producer } = await openFleet(from);
    const start = Date.now();
    const orders = Array.from({ length: COUNT }, (_, index) => ({
      orderId: `RO-${index}`,
      vehicle: `truck-${index % 50_000}`,
      severityBand: index % 3 === 0 ? ("major" as const) : ("minor" as const),
      reportedAt: start - (index % 40) * DAY - MINUTE,
      slaDeadline: start + DAY + index,
      sites: [SITES[index % SITES.length]],
    }));
    for (let done = 0; done < COUNT; done += 5000) await producer.enqueueMany(orders.slice(done, done + 5000));

    const completed = [];
    const worker = new Worker(queue, () => ({ action: "complete" }), { name: "bay", concurrency: 4, leaseMs: MINUTE });
    worker.on("completed", ({ orderId }) => completed.push(orderId));
    new Scheduler(queue).start();
    await waitFor(() => completed.length > 100, "work to begin");
    const [file, before] = [join(scratchDir(), "fleet.backup"), [...completed]];
    await cli({ redis: from, queue: "fleet" }).json(["backup", file]);
    await queue.close();

    const [bayline, redis] = [cli({ redis: to, queue: "fleet" }), second.client()];
    const killed = await bayline.start(["restore", file]);
    await waitFor(
      async () => Number(await redis.hget(META, "restoredLines")) > COUNT,
      "the restore to get on",
      2 * MINUTE,
    );
    await killed.kill();
    expect((await bayline.run("stats")).stderr).toMatch(/restore into this queue has not finished/);
    expect(await bayline.json(["restore", file])).toMatchObject({ orders: COUNT });
    expect(await bayline.json("doctor")).toMatchObject({ healthy: true });

    const restored = await connect({ redis: to, queue: "fleet" });
    afterUse(() => restored.close());
    const evidence = {
      ...(await readRecord(restored, redis)),
      orders,
      told: [],
      clockUpset: [],
      profileOf,
    };
    const findings = [];
    const report = (kind, detail) => findings.push(`${kind}: ${detail}`);
    const shop = new Shop(evidence);
    // Its line is only for judging whose turn it was, and takes far too long to keep sorted at this size.
    Object.assign(shop.line, { add() {}, remove() {} });
    for (const event of evidence.events) {
      shop.follow(shop.orders.get(event.orderId) ?? shop.create(event.orderId, event), event);
    }
    checkKeys(evidence, shop, report);
    expect(findings.slice(0, 10)).toEqual([]);
    expect(shop.orders.size).toBe(COUNT);
    expect(before.filter((id) => shop.orders.get(id).state !== "completed")).toEqual([]);
    // The file has work that was done while it was written.
    expect(evidence.events.filter(({ type }) => type === "completed").length).toBeGreaterThan(before.length + 100);
  },
  15 * MINUTE,
);
