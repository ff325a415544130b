import { type Band, connect, type Enqueued, type EnqueueResult, Producer, type RetuneResult, Worker } from "bayline";
import * as bullmq from "bullmq";
import * as groupmq from "groupmq";
import { Redis } from "ioredis";
import { type BenchOrder, bandOf } from "./orders.ts";

/** One queue library, doing the same work as the others. Each keeps its completed work. */
export interface Peer {
  enqueue(order: BenchOrder): Promise<unknown>;
  enqueueMany(orders: BenchOrder[]): Promise<unknown>;
  /** Starts a worker, and returns how to stop it once all that it took is completed. */
  work(concurrency: number, handle: () => void): () => Promise<void>;
  retune?(orders: BenchOrder[], band: Band): Promise<unknown>;
  close(): Promise<void>;
}

const PRIORITY: Record<Band, number> = { critical: 1, major: 2, minor: 3 };

async function openBayline(url: string): Promise<Peer> {
  const queue = await connect({ redis: url, durability: "relaxed" });
  const producer = new Producer(queue);
  return {
    enqueue: (order: BenchOrder): Promise<Enqueued> => producer.enqueue(order),
    enqueueMany: (orders: BenchOrder[]): Promise<EnqueueResult[]> => producer.enqueueMany(orders),
    work(concurrency: number, handle: () => void): () => Promise<void> {
      const worker = new Worker(
        queue,
        async (): Promise<{ action: "complete" }> => {
          handle();
          return { action: "complete" };
        },
        { concurrency },
      );
      return (): Promise<void> => worker.close();
    },
    retune: (orders: BenchOrder[], severityBand: Band): Promise<RetuneResult> =>
      producer.retune(
        orders.map(({ orderId }: BenchOrder): { orderId: string; severityBand: Band } => ({ orderId, severityBand })),
        { reason: "bulletin" },
      ),
    close: (): Promise<void> => queue.close(),
  };
}

async function openBullMq(url: string): Promise<Peer> {
  const connection = new Redis(url, { maxRetriesPerRequest: null });
  const queue = new bullmq.Queue("orders", { connection });
  await queue.waitUntilReady();
  const optionsOf = (order: BenchOrder): bullmq.JobsOptions => ({
    jobId: order.orderId,
    priority: PRIORITY[bandOf(order)],
  });
  return {
    enqueue: (order: BenchOrder): Promise<unknown> => queue.add("order", order, optionsOf(order)),
    enqueueMany: (orders: BenchOrder[]): Promise<unknown> =>
      queue.addBulk(
        orders.map((order: BenchOrder): { name: string; data: BenchOrder; opts: bullmq.JobsOptions } => ({
          name: "order",
          data: order,
          opts: optionsOf(order),
        })),
      ),
    work(concurrency: number, handle: () => void): () => Promise<void> {
      const worker = new bullmq.Worker("orders", async (): Promise<void> => handle(), { connection, concurrency });
      return (): Promise<void> => worker.close();
    },
    retune: (orders: BenchOrder[], band: Band): Promise<unknown> =>
      Promise.all(
        orders.map(
          async ({ orderId }: BenchOrder): Promise<unknown> =>
            (await queue.getJob(orderId))?.changePriority({ priority: PRIORITY[band] }),
        ),
      ),
    async close(): Promise<void> {
      await queue.close();
      connection.disconnect();
    },
  };
}

/** GroupMQ has no priorities and no bulk call. A vehicle is a group, as it would be in use. */
async function openGroupMq(url: string): Promise<Peer> {
  const redis = new Redis(url, { maxRetriesPerRequest: null });
  const queue = new groupmq.Queue({ redis, namespace: "orders", keepCompleted: 10_000_000 });
  await redis.ping();
  const enqueue = (order: BenchOrder): Promise<unknown> =>
    queue.add({ groupId: order.vehicle, jobId: order.orderId, data: order });
  return {
    enqueue,
    enqueueMany: (orders: BenchOrder[]): Promise<unknown[]> => Promise.all(orders.map(enqueue)),
    work(concurrency: number, handle: () => void): () => Promise<void> {
      const worker = new groupmq.Worker({ queue, concurrency, handler: async (): Promise<void> => handle() });
      void worker.run();
      return (): Promise<void> => worker.close();
    },
    async close(): Promise<void> {
      await queue.close();
      redis.disconnect();
    },
  };
}

/** The limit: a sorted set and nothing else, so no lease, no record of completion, and no recovery. */
async function openBare(url: string): Promise<Peer> {
  const redis = new Redis(url);
  await redis.ping();
  const entryOf = (order: BenchOrder): [number, string] => [PRIORITY[bandOf(order)], JSON.stringify(order)];
  return {
    enqueue: (order: BenchOrder): Promise<number> => redis.zadd("orders", ...entryOf(order)),
    enqueueMany: (orders: BenchOrder[]): Promise<number> => redis.zadd("orders", ...orders.flatMap(entryOf)),
    work(concurrency: number, handle: () => void): () => Promise<void> {
      const popper = redis.duplicate();
      async function keepPopping(): Promise<void> {
        for (;;) {
          const payload = (await popper.zpopmin("orders"))[0] ?? (await popper.bzpopmin("orders", 0))?.[1];
          JSON.parse(payload as string);
          handle();
        }
      }
      // Each loop ends in an error, when its connection is cut.
      const loops = Promise.allSettled(Array.from({ length: concurrency }, keepPopping));
      return async (): Promise<void> => {
        popper.disconnect();
        await loops;
      };
    },
    close: async (): Promise<void> => redis.disconnect(),
  };
}

export const PEERS = { Bayline: openBayline, BullMQ: openBullMq, GroupMQ: openGroupMq, bare: openBare } as const;
export type PeerName = keyof typeof PEERS;
