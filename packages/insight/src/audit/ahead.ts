import {
  type Band,
  LANES,
  type Lane,
  nameKey,
  type Order,
  type QueueEvent,
  SAME_VISIT,
  sitesOfEvent,
  toIso,
} from "@bayline/core";
import { compareEventIds, isAmong, type Queue } from "@bayline/store";
import type { LaneHistory } from "./lanes.ts";
import type { Cause, Passing } from "./passing.ts";
import type { Stage } from "./periods.ts";
import { eventsBetween } from "./stream.ts";

type Ranks = Pick<Passing, "rankedAt" | "ownLane" | "ownRankedAt">;

function causeOf(event: QueueEvent, { rankedAt, ownLane, ownRankedAt }: Ranks, order: Order, behind: Cause): Cause {
  if (event.override) return "override";
  const lanes = LANES.indexOf(event.lane as Lane) - LANES.indexOf(ownLane);
  if (lanes !== 0) return lanes > 0 ? behind : event.lane === "critical" ? "critical" : "better-lane";
  const ranks = Date.parse(rankedAt) - Date.parse(ownRankedAt);
  if (ranks > 0) return behind;
  if (ranks < 0) return Date.parse(event.reportedAt as string) < Date.parse(order.reportedAt) ? "older" : "head-start";
  return behind === "vehicle-away" ? behind : "tie";
}

function shareSite(one: readonly string[], other: readonly string[]): boolean {
  return one.length === 0 || other.length === 0 || other.some((site) => isAmong(site, one));
}

/** Whether the order waited at some time in this stage. */
function mayWait({ standing, until }: Stage): boolean {
  return standing === "waiting" || Number.isFinite(until);
}

/** What went ahead, oldest first. It reads the stream only from the order's arrival to the end of its last wait. */
export async function findAhead(
  queue: Queue,
  order: Order,
  stages: readonly Stage[],
  lanes: LaneHistory,
  lastEventId: string,
): Promise<Passing[]> {
  const lastWait = stages.findLastIndex(mayWait);
  if (lastWait < 0) return [];
  const ahead: Passing[] = [];
  let place = 0;
  let whereabouts: QueueEvent | undefined;
  const end = stages[lastWait + 1]?.event.id ?? lastEventId;
  for await (const event of eventsBetween(queue, (stages[0] as Stage).event.id, end)) {
    while (compareEventIds(stages[place + 1]?.event.id ?? "Infinity", event.id) <= 0) place++;
    const stage = stages[place] as Stage;
    const latest = ahead.at(-1);
    if (event.type === "vehicle-changed" && nameKey(event.vehicle as string) === nameKey(order.vehicle))
      whereabouts = event;
    if (
      event.type === "assigned" &&
      latest &&
      latest.orderId === event.orderId &&
      latest.at === event.at &&
      !event.override
    ) {
      latest.takenBy = event.mechanic as string;
    }
    // Only an event that gives an order a holder, where it had none, carries `reportedAt`.
    if (event.reportedAt === undefined || event.orderId === order.orderId) continue;
    if (stage.standing !== "waiting" && Date.parse(event.at) < stage.until) continue;
    const ownSites = sitesOfEvent(stage.event);
    if (!shareSite(ownSites.length === 0 && whereabouts ? sitesOfEvent(whereabouts) : ownSites, sitesOfEvent(event)))
      continue;

    const band = stage.event.band as Band;
    const ranks: Ranks = {
      rankedAt: toIso(lanes.rankedAt(event, event.band as Band, Date.parse(event.reportedAt))),
      ownLane: lanes.laneAt(event, band),
      ownRankedAt: toIso(lanes.rankedAt(event, band)),
    };
    const isAway = whereabouts?.change === "away" && band !== "critical";
    ahead.push({
      orderId: event.orderId as string,
      eventId: event.id,
      at: event.at,
      band: event.band as Band,
      lane: event.lane as Lane,
      reportedAt: event.reportedAt,
      sites: sitesOfEvent(event),
      takenBy: event.mechanic ?? event.holder ?? event.by,
      ...ranks,
      cause: causeOf(
        event,
        ranks,
        order,
        isAway ? "vehicle-away" : event.reason === SAME_VISIT ? "same-visit" : "could-not-take",
      ),
      ...(event.override && { override: { by: event.by, reason: event.reason as string } }),
    });
  }
  return ahead;
}
