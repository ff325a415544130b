import { createInterface } from "node:readline";
import { setTimeout as delay } from "node:timers/promises";
import { BANDS, type Enqueued, Producer, type Queue } from "bayline";
import type { Random } from "../random.ts";
import type { Told } from "../told.ts";
import { orderAt, type Sent, secondReportOf, type Workload } from "../workload.ts";
import { expected, type Witness } from "./witness.ts";

/** A producer's orders are every `step`th from `first`. It has been told of `sent` of them in earlier lives. */
export interface Share {
  first: number;
  step: number;
  sent: number;
}

const LONGEST_PAUSE_MS = 40;

function toldOf({ orderId, outcome }: Enqueued): Told {
  return { kind: "enqueued", orderId, outcome };
}

/** Enqueues its share, as far as the number last read from standard input, and keeps changing recent orders. */
export async function produce(
  queue: Queue,
  { workload, share, witness, random }: { workload: Workload; share: Share; witness: Witness; random: Random },
): Promise<never> {
  const producer = new Producer(queue);
  const orderNumber = (position: number): Sent => orderAt(workload, share.first + position * share.step);
  let { sent } = share;
  let allowed = 0;
  createInterface({ input: process.stdin }).on("line", (line) => {
    allowed = Math.ceil((Number(line) - share.first) / share.step);
  });

  async function enqueue(count: number): Promise<void> {
    const results = await producer.enqueueMany(Array.from({ length: count }, (_, index) => orderNumber(sent + index)));
    const taken = results.filter(
      (result): result is Enqueued => result.outcome !== "rejected" || !expected(result.error),
    );
    witness.tell(...taken.map(toldOf));
    if (taken.length === count) sent += count;
  }

  async function meddle(): Promise<unknown> {
    const order = orderNumber(Math.max(0, sent - random.between(1, 100)));
    const { orderId } = order;
    switch (random.pick(["note", "note", "retune", "retune", "raise", "repeat", "merge", "merge", "cancel"] as const)) {
      case "note":
        return witness.write({ orderId, type: "noted" }, (mark) => producer.note(orderId, mark));
      case "cancel":
        return witness.write({ orderId, type: "cancelled" }, (reason) => producer.cancel(orderId, { reason }));
      case "retune":
        return producer.retune([{ orderId, severityBand: random.pick(BANDS) }], { reason: witness.mark() });
      case "raise":
        return witness.tell(toldOf(await producer.enqueue({ ...order, severityBand: "critical" })));
      case "merge": {
        const second = { ...secondReportOf(order, workload), severityBand: random.pick(BANDS) };
        return witness.tell(toldOf(await producer.enqueue(second)));
      }
      case "repeat":
        return witness.tell(toldOf(await producer.enqueue(order)));
    }
  }

  for (;;) {
    const left = allowed - sent;
    const count = Math.min(left, random.between(1, 30));
    // What is left is spread over a second or so, so that writes are in flight whenever a fault strikes.
    const pause = delay(left > 0 ? Math.min(LONGEST_PAUSE_MS, (1000 * count) / left) : LONGEST_PAUSE_MS);
    await Promise.all([pause, count > 0 && enqueue(count).catch(expected), sent > 0 && meddle().catch(expected)]);
  }
}
