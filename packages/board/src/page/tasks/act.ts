import { isOpen, type Order } from "@bayline/core";
import { hasCode, type Problem, pathTo } from "../data/api.ts";
import type { Attempt } from "../data/attempt.ts";
import { differences, standingOf, whoIs } from "../words.ts";
import { Changed } from "./task.ts";

interface OrderWrite {
  /** Default: POST. */
  method?: string;
  path: string;
  body: object;
  /** Other orders that it changes, as the person saw them. */
  others?: Order[];
}

function hasMoved(seen: Order, order: Order): boolean {
  return seen.state !== order.state || seen.holder !== order.holder || seen.startedAt !== order.startedAt;
}

/** Says what has become of the orders, if that is why the write was refused. */
async function explain(refusal: Problem, attempt: Attempt, seen: [Order, ...Order[]]): Promise<never> {
  const [info, ...orders] = await Promise.all([
    attempt.get<{ now: string }>("info"),
    ...seen.map(({ orderId }) => attempt.get<Order>(pathTo("orders", orderId))),
  ]);
  const moved = orders.findIndex((order, place) => hasMoved(seen[place] as Order, order));
  const edited = orders.findIndex((order, place) => order.version !== seen[place]?.version);
  const changed = moved < 0 && hasCode(refusal, "CHANGED") ? edited : moved;
  // The refusal may be about an order that the person never saw, such as a job given out since a swap was offered.
  if (changed < 0) throw refusal;
  const [before, order] = [seen, orders].map((list) => list[changed]) as [Order, Order];
  const now = Date.parse(info.now);
  // The person can't go ahead anyway with a swap, whose offer has lapsed, or with an order that has closed or reopened.
  const mayGoOn = seen.length === 1 && isOpen(order.state) === isOpen(before.state);
  const facts = [standingOf(order, now), ...differences(before, order, now)].join(". ");
  throw new Changed(`Order ${order.orderId} has changed since you saw it. ${facts}.`, order, mayGoOn);
}

/** Writes to an order as the person saw it. The server refuses if it has changed since, notes and aging aside. */
export async function writeTo<Result>(
  attempt: Attempt,
  order: Order,
  write: (seen: Order) => OrderWrite,
): Promise<Result> {
  const seen = attempt.toldOf ?? order;
  const { method = "POST", path, body, others = [] } = write(seen);
  const versions = [seen, ...others].map(({ version }) => `"${version}"`);
  try {
    return await attempt.call(method, path, { body, headers: { "if-match": versions.join(", ") } });
  } catch (error) {
    if (hasCode(error, "CHANGED", "INVALID_STATE")) return explain(error, attempt, [seen, ...others]);
    throw error;
  }
}

export function act<Result = Order>(attempt: Attempt, order: Order, verb: string, body: object = {}): Promise<Result> {
  return writeTo(attempt, order, ({ orderId }) => ({ path: pathTo("orders", orderId, verb), body }));
}

/** For steps that belong to whoever has the order. A person acts in its mechanic's name, or overrides a program's claim. */
export function actForHolder<Result = Order>(
  attempt: Attempt,
  order: Order,
  verb: string,
  values: object = {},
): Promise<Result> {
  return writeTo(attempt, order, ({ orderId, state, mechanic }) => ({
    path: pathTo("orders", orderId, verb),
    body: { ...values, ...(state === "assigned" && { mechanic }), ...(state === "claimed" && { force: true }) },
  }));
}

export function aboutOrder({ orderId, summary, state, holder }: Order): string {
  const claim = state === "claimed" ? `. This takes it from ${whoIs(holder as string)}, which is handing it out.` : "";
  return `Order ${orderId}${summary ? `: ${summary}` : ""}${claim}`;
}
