import type { KeptReport, Order, QueueEvent } from "@bayline/core";
import { type Queue, storeOf, walkReports, withContext } from "@bayline/store";
import type { StoredWebhook } from "../state/webhooks.ts";

/** With the event and its order, this stays under the 1 MiB that many servers accept by default. */
const MOST_REPORT_BYTES = 512 * 1024;

interface WithOrder {
  /** Null if it has been deleted, or has left the webhook's sites. */
  order: Order | null;
  reports: KeptReport[];
  /** The order has later reports than these, which did not fit. */
  moreReports: boolean;
}

async function readWithReports(queue: Queue, orderId: string): Promise<WithOrder> {
  const order = await queue.get(orderId);
  const reports: KeptReport[] = [];
  if (order === null) return { order, reports, moreReports: false };
  let bytes = 0;
  for await (const report of walkReports(storeOf(queue), orderId)) {
    bytes += Buffer.byteLength(JSON.stringify(report));
    if (bytes > MOST_REPORT_BYTES) return { order, reports, moreReports: true };
    reports.push(report);
  }
  return { order, reports, moreReports: false };
}

/** What is posted for an event. The order is read at each attempt, so that a backlog of deliveries keeps no copies in Redis. */
export async function bodyFor(queue: Queue, webhook: StoredWebhook, event: QueueEvent): Promise<object> {
  const body = { ...event, queue: queue.name };
  if (!webhook.withOrder || event.orderId === undefined) return body;
  const asItsSites = withContext(queue, { name: webhook.name, sites: webhook.sites ?? undefined });
  return { ...body, ...(await readWithReports(asItsSites, event.orderId)) };
}
