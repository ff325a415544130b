import { type Mechanic, nameKey, type Order } from "@bayline/core";
import type { Page } from "@bayline/store";
import type { VNode } from "preact";
import { useReading, useShop } from "../context.ts";
import type { Api } from "../data/api.ts";
import { Cards } from "../parts/card.tsx";
import { Pending } from "./pending.tsx";

const MOST_SHOWN = 100;

/** The vehicle's open orders in every state, whatever the site filter. */
export function VehicleOrders({ vehicle, except }: { vehicle: string; except?: string }): VNode {
  const { session } = useShop();
  const reading = useReading(
    (api: Api): Promise<Page> => api.get("orders", { vehicle, state: "open", limit: MOST_SHOWN }),
  );
  const orders = reading.value?.orders.filter((order: Order): boolean => order.orderId !== except);
  return (
    <>
      <Pending reading={reading} />
      <Cards orders={orders ?? []} />
      {orders?.length === 0 && <p>No {except === undefined ? "open orders" : "other open orders"} found.</p>}
      {reading.value?.next && <p>These are the first {MOST_SHOWN}.</p>}
      <p class="quiet">
        {session.sites?.length ? "Other sites' orders are not shown. " : ""}
        The board lists repairs. It is no inspection, and clears no vehicle.
      </p>
    </>
  );
}

export function VehiclePanel({ vehicle }: { vehicle: string }): VNode {
  const { lanes, criticals, mechanics } = useShop().snapshot;
  const wanted = nameKey(vehicle);
  // The queue finds a vehicle by its whole name, and people type the end of a VIN.
  const inSight = [criticals, ...Object.values(lanes), ...mechanics.map(({ jobs }: Mechanic): Order[] => jobs)].flat();
  const alike = new Map(
    inSight
      .filter((order: Order): boolean => nameKey(order.vehicle) !== wanted && nameKey(order.vehicle).includes(wanted))
      .map((order: Order): [string, Order] => [order.orderId, order]),
  );
  return (
    <>
      <h3>Open orders under exactly this name</h3>
      <VehicleOrders vehicle={vehicle} />
      {alike.size > 0 && (
        <>
          <h3>Similar names now on the board</h3>
          <Cards orders={[...alike.values()]} />
        </>
      )}
    </>
  );
}
