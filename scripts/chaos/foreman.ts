// What a person does for a run, before it begins and as it ends.
import { setTimeout as delay } from "node:timers/promises";
import { type Order, Producer, type Queue, Roster } from "bayline";
import { expected } from "./clients/witness.ts";
import type { Hired } from "./workload.ts";

const reason = "the run is ending";

function timeOfDay(time: number): string {
  return new Date(time).toISOString().slice(11, 16);
}

export async function hire(queue: Queue, roster: Hired[]): Promise<void> {
  for (const mechanic of roster) {
    const shifts = mechanic.shifts.map(({ from, to }) => ({
      hours: `${timeOfDay(from)}-${timeOfDay(to)}`,
      timezone: "UTC",
    }));
    await new Roster(queue).add({ ...mechanic, shifts });
  }
}

/** Such an order would wait for half an hour at least, or for ever once the queue's time stands still. */
function waitsForTruck({ visitSite, vehicleSite, vehicleAway, vehicleDueElsewhere, sites }: Order): boolean {
  const site = vehicleSite ?? visitSite;
  return vehicleAway || vehicleDueElsewhere || (site !== null && sites.length > 0 && !sites.includes(site));
}

/** Sees to parked orders, long pauses, trucks at another site and jobs that nobody will end. Returns how many orders are still open. */
export async function helpOpenOrders(queue: Queue): Promise<number> {
  const foreman = new Producer(queue, { name: "foreman" });
  async function help(orders: Order[], step: (orderId: string) => Promise<unknown>): Promise<void> {
    await Promise.all(orders.map(({ orderId }) => step(orderId).catch(expected)));
  }
  for (const state of ["deferred", "parked"] as const)
    await help(await queue.list({ state }), (id) => foreman.resume(id));
  await help(await queue.list({ state: "assigned" }), (id) => foreman.complete(id, { force: true, reason }));
  await help((await queue.list({ limit: 1000 })).filter(waitsForTruck), (id) => foreman.cancel(id, { reason }));
  const { waiting, deferred, claimed, assigned, parked } = await delay(200).then(() => queue.stats());
  return waiting + deferred + claimed + assigned + parked;
}
