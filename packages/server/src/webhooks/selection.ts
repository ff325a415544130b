import type { QueueEvent } from "@bayline/core";
import { type Queue, storeOf } from "@bayline/store";
import { eventsFor } from "../access/events.ts";
import { readWebhookCursor, type StoredWebhook } from "../state/webhooks.ts";

const PAGE_SIZE = 250;
/** How far past a cursor a count looks. */
const MOST_COUNTED = 10_000;

export interface Selection {
  /** The events that the webhook asked for. */
  wanted: QueueEvent[];
  /** The id of the last event looked at; undefined if there was none. */
  to: string | undefined;
  hasMore: boolean;
}

/** A webhook's events in the next page of the stream. */
export async function selectEvents(queue: Queue, webhook: StoredWebhook, after: string): Promise<Selection> {
  const { types, bands, sites } = webhook;
  const events = await queue.events({ after, limit: PAGE_SIZE });
  const chosen = events.filter(
    ({ type, band }) =>
      (types?.includes(type) ?? true) && (bands === null || (band !== undefined && bands.includes(band))),
  );
  const wanted = await eventsFor(queue, chosen, sites ?? undefined);
  return { wanted, to: events.at(-1)?.id, hasMore: events.length === PAGE_SIZE };
}

/** How many of a webhook's events have yet to become deliveries. */
export async function countUntaken(queue: Queue, webhook: StoredWebhook): Promise<number> {
  if (webhook.alerts) return 0;
  let count = 0;
  let after = (await readWebhookCursor(storeOf(queue), webhook.id)) ?? undefined;
  for (let looked = 0; after !== undefined && looked < MOST_COUNTED; looked += PAGE_SIZE) {
    const { wanted, to, hasMore } = await selectEvents(queue, webhook, after);
    count += wanted.length;
    after = hasMore ? to : undefined;
  }
  return count;
}
