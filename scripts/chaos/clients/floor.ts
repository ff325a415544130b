import { setTimeout as delay } from "node:timers/promises";
import { Assigner, type Order, Producer, type Queue, Roster } from "bayline";
import { mechanicAt, SITES, SWAP } from "../workload.ts";
import { expected } from "./witness.ts";
import type { Hand } from "./work.ts";

/** An `Assigner`, the mechanics whom it gives work to, and a foreman who moves trucks and people about. */
export function runFloor(queue: Queue, { name, witness, random }: Hand): void {
  const [assigner, roster] = [new Assigner(queue, { name }), new Roster(queue)];
  const producer = new Producer(queue, { name });
  const soon = (): number => Date.now() + random.between(200, 2000);

  /** The other floor process works the same jobs, so a step often comes when its mechanic has lost the job. */
  function workOn({ orderId, startedAt }: Order, mechanic: string): Promise<unknown> {
    const signed = (reason: string): { mechanic: string; by: string; reason: string } => ({
      mechanic,
      by: mechanic,
      reason,
    });
    if (startedAt === null && random.percent(70)) return producer.start(orderId, signed(witness.mark()));
    if (random.percent(75)) {
      return witness.write({ orderId, type: "completed" }, (mark) => producer.complete(orderId, signed(mark)));
    }
    if (random.percent(70)) {
      return witness.write({ orderId, type: "released" }, (mark) => producer.release(orderId, signed(mark)));
    }
    return witness.write({ orderId, type: "deferred" }, (mark) =>
      producer.defer(orderId, { ...signed(mark), until: soon(), vehicleStays: true }),
    );
  }

  async function workAll(): Promise<void> {
    const steps = (await roster.list()).flatMap(({ name: mechanic, jobs }) =>
      jobs.filter(() => random.percent(40)).map((job) => workOn(job, mechanic).catch(expected)),
    );
    await Promise.all(steps);
  }

  async function meddle(): Promise<unknown> {
    const orders = await queue.list({ state: random.pick(["waiting", "assigned", "deferred"] as const), limit: 30 });
    if (orders.length === 0) return;
    const [{ orderId, vehicle }, site] = [random.pick(orders), random.pick(SITES)];
    switch (random.pick(["arrive", "leave", "forget", "time off", "override", "swap", "resume"] as const)) {
      case "arrive":
        return producer.locate(vehicle, { at: site });
      case "leave":
        return producer.locate(vehicle, { awayUntil: soon() });
      case "forget":
        return producer.locate(vehicle, "unknown");
      case "time off":
        return roster.off(mechanicAt(site, random), { until: soon() });
      case "override":
        return assigner.override(orderId, { mechanic: mechanicAt(site, random), reason: "the foreman says so" });
      case "swap": {
        const [offer] = await roster.interruptions();
        return offer && assigner.swap(offer.critical.orderId, { reason: SWAP });
      }
      case "resume":
        return producer.resume(orderId);
    }
  }

  async function keepOn(step: () => Promise<unknown>, pauseMs: number): Promise<never> {
    for (;;) await Promise.all([step().catch(expected), delay(pauseMs)]);
  }

  // Thrown from the listener itself, an unexpected error would not end the process.
  assigner.on("error", (error) => queueMicrotask(() => expected(error)));
  assigner.start(({ orderId, mechanic }) => witness.tell({ kind: "assigned", orderId, mechanic: mechanic as string }));
  void keepOn(workAll, 100);
  void keepOn(meddle, 150);
}
