import {
  type ExportedOrder,
  invalid,
  isAmong,
  isOpen,
  nameKey,
  nameSchema,
  type Order,
  parse,
  type QueueEvent,
  STATES,
  sitesOfEvent,
  timeSchema,
  ValidationError,
} from "@bayline/core";
import type { Queue } from "@bayline/store";
import { z } from "zod";
import { eventsBetween } from "./stream.ts";

export const selectionSchema = z.strictObject({
  from: timeSchema(0).optional().describe("Orders reported, or events written, at or after this time."),
  before: timeSchema(0).optional().describe("The same, before this time."),
  changedSince: timeSchema(0).optional().describe("Orders that have had an event at or after this time."),
  site: nameSchema.optional().describe("What this site may take, so orders for any site too."),
  vehicle: nameSchema.optional(),
  states: z
    .array(z.enum([...STATES, "open", "closed"], `must be open, closed or one of ${STATES.join(", ")}`))
    .optional()
    .describe("An order's state now, or the state that an event left it in."),
});
export type Selection = z.input<typeof selectionSchema>;

interface Facts {
  time: string;
  sites: readonly string[];
  isOrder: boolean;
  vehicle: string | undefined;
  state: Order["state"] | undefined;
}

function testOf(selection: Selection): (facts: Facts) => boolean {
  const {
    from = 0,
    before = Number.POSITIVE_INFINITY,
    site,
    vehicle,
    states,
  } = parse(selectionSchema, selection, "the selection");
  if (from >= before) throw new ValidationError("the period ends before it starts: check its dates", { field: "from" });
  return (facts) =>
    Date.parse(facts.time) >= from &&
    Date.parse(facts.time) < before &&
    (site === undefined || (facts.isOrder && facts.sites.length === 0) || isAmong(site, facts.sites)) &&
    (vehicle === undefined || nameKey(facts.vehicle ?? "") === nameKey(vehicle)) &&
    (states === undefined ||
      (facts.state !== undefined &&
        (states.includes(facts.state) || states.includes(isOpen(facts.state) ? "open" : "closed"))));
}

/** If retention may have deleted some of these orders, or events, the time up to which it has deleted. Otherwise null. */
export async function deletedFrom(
  queue: Queue,
  selection: Selection,
  { events = false }: { events?: boolean | undefined } = {},
): Promise<string | null> {
  const { from = 0, changedSince = 0, states } = parse(selectionSchema, selection, "the selection");
  if (!events && states?.every((state) => state === "open" || (state !== "closed" && isOpen(state)))) return null;
  const { deletedUpTo, eventsDeletedUpTo } = await queue.info();
  const reaches = (upTo: string | null, time: number): boolean => upTo !== null && time <= Date.parse(upTo);
  if (events) return reaches(eventsDeletedUpTo, from) ? eventsDeletedUpTo : null;
  return reaches(deletedUpTo, from) && reaches(eventsDeletedUpTo, changedSince) ? deletedUpTo : null;
}

interface Selecting {
  keep?: (order: Order) => boolean;
  /** Whether an amended order comes with `allReports`, which costs a call for each. Default: it does. */
  withReports?: boolean;
  signal?: AbortSignal;
}

/** Open and closed orders in arrival order, which an import needs to keep ties as they are. */
export async function selectOrders(
  queue: Queue,
  selection: Selection = {},
  { keep = () => true, withReports = true, signal }: Selecting = {},
): Promise<ExportedOrder[]> {
  const passes = testOf(selection);
  const orders: ExportedOrder[] = [];
  for await (const order of queue.scan({ changedSince: selection.changedSince })) {
    signal?.throwIfAborted();
    const { reportedAt: time, sites, vehicle, state } = order;
    if (!passes({ time, sites, vehicle, state, isOrder: true }) || !keep(order)) continue;
    orders.push(withReports && order.amended ? { ...order, allReports: await queue.reports(order.orderId) } : order);
  }
  return orders.sort((one, other) => one.sequence - other.sequence);
}

/** The events written up to now, oldest first. */
export async function selectEvents(
  queue: Queue,
  selection: Selection = {},
  { signal }: { signal?: AbortSignal } = {},
): Promise<AsyncIterable<QueueEvent>> {
  const passes = testOf(selection);
  if (selection.changedSince !== undefined)
    throw invalid("changedSince", "chooses orders, so it can't be used for events");
  const { lastEventId } = await queue.info();
  async function* selected(): AsyncGenerator<QueueEvent> {
    for await (const event of eventsBetween(queue, "0", lastEventId)) {
      signal?.throwIfAborted();
      const { at: time, vehicle, state, orderId } = event;
      if (passes({ time, sites: sitesOfEvent(event), vehicle, state, isOrder: orderId !== undefined })) yield event;
    }
  }
  return selected();
}
