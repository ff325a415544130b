// What a site-limited token is shown. What it may change is checked inside each script; see callers.lua in the store.
import { demandsOf, nameKey, noSuchOrder, type Order } from "@bayline/core";
import { isOpenTo } from "@bayline/store";
import type { Call } from "../http/route.ts";
import type { Caller } from "./caller.ts";

/** Whether one of the caller's sites may take the order. */
export function isFor({ sites }: Caller, order: Order): boolean {
  return isOpenTo(demandsOf(order), sites?.map(nameKey));
}

/** To the call's own queue, another site's order does not exist. */
export async function visibleOrder(call: Call, orderId: string): Promise<Order> {
  const order = await call.queue.get(orderId);
  if (order === null) throw noSuchOrder(orderId);
  return order;
}
