import { DAY, type Order } from "@bayline/core";
import type { Archive, Head } from "@bayline/store";
import { timeOf, withoutCorrected } from "../history/stages.ts";

const REPEAT_WITHIN_MS = 30 * DAY;

/** A new order, and an earlier one for its defect. */
interface Pair {
  order: Order;
  earlier: Head;
}

function wasRepaired({ resolution }: { resolution?: Order["resolution"] }): boolean {
  return resolution === "repaired" || resolution === "repaired-elsewhere";
}

function isRecent(time: number, { reportedAt }: Order): boolean {
  const ago = Date.parse(reportedAt) - time;
  return ago >= 0 && ago <= REPEAT_WITHIN_MS;
}

/**
 * One step back through a defect's earlier orders: pairs each order with the one before `reached`, unless that closed too
 * long ago to matter.
 */
async function stepBack(archive: Archive, trails: readonly { order: Order; reached: Order }[]): Promise<Pair[]> {
  const ids = trails.flatMap(({ reached }) => reached.previousOrderId ?? []);
  const heads = new Map((await archive.heads(ids)).map((head) => [head.order.orderId, head]));
  return trails.flatMap(({ order, reached }) => {
    const earlier = heads.get(reached.previousOrderId ?? "");
    // Once retention has deleted an order, its id may come back as a later one.
    if (earlier === undefined || earlier.order.sequence >= reached.sequence) return [];
    const { closedAt } = earlier.order;
    return closedAt !== null && Date.parse(order.reportedAt) - Date.parse(closedAt) > REPEAT_WITHIN_MS
      ? []
      : [{ order, earlier }];
  });
}

/** Mostly the earlier order's record shows the repair. If that order has been reopened, only its events do. */
async function followingRepairs(archive: Archive, pairs: readonly Pair[]): Promise<Pair[]> {
  const isPlain = ({ order, earlier: { order: done } }: Pair): boolean =>
    wasRepaired(done) && isRecent(Date.parse(done.closedAt as string), order);
  const unclear = pairs.filter((pair) => !isPlain(pair)).map(({ earlier }) => earlier);
  const histories = await archive.histories(unclear);
  const repairs = new Map(
    histories.map(({ order, events }) => [order.orderId, withoutCorrected(events).filter(wasRepaired).map(timeOf)]),
  );
  return pairs.filter(
    (pair) => isPlain(pair) || repairs.get(pair.earlier.order.orderId)?.some((time) => isRecent(time, pair.order)),
  );
}

/**
 * The ids of the orders whose defect was repaired in the 30 days before, even if an order for it was cancelled in between.
 */
export async function findRepeats(archive: Archive, orders: readonly Order[]): Promise<Set<string>> {
  const repeats = new Set<string>();
  let trails = orders.map((order) => ({ order, reached: order }));
  while (trails.length > 0) {
    const pairs = await stepBack(archive, trails);
    for (const { order } of await followingRepairs(archive, pairs)) repeats.add(order.orderId);
    trails = pairs
      .filter(({ order }) => !repeats.has(order.orderId))
      .map(({ order, earlier }) => ({ order, reached: earlier.order }));
  }
  return repeats;
}
