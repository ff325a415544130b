import { compareEventIds, type Order, type QueueEvent } from "@bayline/core";
import type { Archive } from "@bayline/store";
import type { Passing } from "./schema.ts";

const AT_ONCE = 100;

/** Today's deadline is true of a past moment only if nothing since has moved it. */
function sameDeadlineSince(eventId: string, history: readonly QueueEvent[]): boolean {
  return !history.some(
    ({ id, previousDeadline }) => previousDeadline !== undefined && compareEventIds(id, eventId) > 0,
  );
}

/** For each order that went ahead with the same lane and rank, says what broke the tie, if that can still be known. */
export async function settleTies(
  archive: Archive,
  order: Order,
  history: readonly QueueEvent[],
  ahead: readonly Passing[],
): Promise<void> {
  const ties = ahead.filter(({ cause, eventId }) => cause === "tie" && sameDeadlineSince(eventId, history));
  for (let first = 0; first < ties.length; first += AT_ONCE) {
    const some = ties.slice(first, first + AT_ONCE);
    const ids = some.map(({ orderId }) => orderId);
    const histories = await archive.histories(await archive.heads(ids));
    for (const tie of some) {
      const found = histories.find((each) => each.order.orderId === tie.orderId);
      if (found === undefined || !sameDeadlineSince(tie.eventId, found.events)) continue;
      const other = found.order;
      const deadlines = Date.parse(other.slaDeadline) - Date.parse(order.slaDeadline);
      if ((deadlines || other.sequence - order.sequence) > 0) tie.cause = "could-not-take";
      else tie.cause = deadlines < 0 ? "earlier-deadline" : "earlier-arrival";
    }
  }
}
