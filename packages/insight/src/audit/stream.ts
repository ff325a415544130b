import type { QueueEvent } from "@bayline/core";
import { compareEventIds } from "@bayline/core";
import type { Queue } from "@bayline/store";

const PAGE = 1000;

/** The events after one id, up to and including another. A fixed end keeps a busy queue from being followed for ever. */
export async function* eventsBetween(queue: Queue, after: string, last: string): AsyncGenerator<QueueEvent> {
  for (let cursor = after; compareEventIds(cursor, last) < 0; ) {
    const page = await queue.events({ after: cursor, limit: PAGE });
    yield* page.filter(({ id }) => compareEventIds(id, last) <= 0);
    cursor = page.at(-1)?.id ?? last;
  }
}
