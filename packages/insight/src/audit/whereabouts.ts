import { compareEventIds, PastVehicle, type QueueEvent } from "@bayline/core";
import type { Archive, Queue } from "@bayline/store";

/** Where a vehicle was just after an event. */
export async function vehicleAfter(
  queue: Queue,
  archive: Archive,
  name: string,
  event: QueueEvent,
): Promise<PastVehicle> {
  const [move, open, closed] = await Promise.all([
    archive.moveBefore(name, event),
    queue.list({ vehicle: name, state: "open", limit: 0 }),
    queue.list({ vehicle: name, state: "closed", limit: 0 }),
  ]);
  const orders = [...open, ...closed];
  const histories = await archive.histories(await archive.heads(orders.map(({ orderId }) => orderId)));
  const earlier = histories.flatMap(({ events }) => events).filter(({ id }) => compareEventIds(id, event.id) <= 0);
  const vehicle = new PastVehicle(name, orders, archive.roster, archive.info.policy);
  for (const each of earlier.concat(move ?? []).sort((one, other) => compareEventIds(one.id, other.id)))
    vehicle.follow(each);
  return vehicle;
}
