// A truck is out of service from the time given in the report that says so. That may be before the report reached the
// queue. It may also be after the order's own report time, which is the earliest of all its reports.
import type { History, Queue } from "@bayline/store";
import type { Span, Stage } from "../history/stages.ts";

/** By its id, the time of each report that says "out of service", for the orders that have several reports. */
export type FlagTimes = ReadonlyMap<string, number>;

export async function readFlagTimes(queue: Queue, histories: readonly History[]): Promise<FlagTimes> {
  const times = new Map<string, number>();
  for (const { order, events } of histories) {
    if (order.reports === 1 || !events.some(({ outOfService }) => outOfService)) continue;
    for (const { orderId, reportedAt, outOfService } of await queue.reports(order.orderId)) {
      if (outOfService) times.set(orderId, Date.parse(reportedAt));
    }
  }
  return times;
}

/** The time that the order's first report gave, or was corrected to. A merge does not move this. */
function ownReportTime({ events }: History, first: Stage): number {
  const correction = events.findLast(({ type, after }) => type === "updated" && after?.reportedAt !== undefined);
  return correction ? Date.parse(correction.after?.reportedAt as string) : first.reportedAt;
}

/** When an order was open and out of service. The spans may overlap, and one that ends before it begins is empty. */
export function outagesOf(history: History, stages: readonly Stage[], flagTimes: FlagTimes): Span[] {
  const open = stages.filter(({ standing }) => standing !== "closed");
  const flagged = open.filter(({ outOfService }) => outOfService);
  if (flagged.length === 0) return [];
  const ownTime = stages[0]?.outOfService ? ownReportTime(history, stages[0]) : 0;
  const backdated = flagged.flatMap(({ event: { type, reportId }, from: arrival }) => {
    const since = type === "merged" ? flagTimes.get(reportId as string) : undefined;
    if (since === undefined) return [];
    const until = Math.max(arrival, ownTime);
    return open.map(({ from, to }) => ({ from: Math.max(from, since), to: Math.min(to, until) }));
  });
  return [...flagged.map(({ from, to }) => ({ from: Math.max(from, ownTime), to })), ...backdated];
}
