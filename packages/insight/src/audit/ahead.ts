import {
  type Band,
  compareEventIds,
  isAmong,
  LANES,
  type Lane,
  nameKey,
  type Order,
  type QueueEvent,
  SAME_VISIT,
  sitesOfEvent,
  toIso,
} from "@bayline/core";
import type { Queue } from "@bayline/store";
import type { Stage } from "../history/stages.ts";
import type { Cause, Passing } from "./passing.ts";
import type { PastRanks } from "./ranks.ts";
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

/** Whether a stage had begun when an event was written. Ids order what happened within one millisecond. */
function hadBegun(stage: Stage | undefined, before: Stage, event: QueueEvent): boolean {
  if (stage === undefined) return false;
  return stage.event === before.event
    ? stage.from <= Date.parse(event.at)
    : compareEventIds(stage.event.id, event.id) <= 0;
}

/** What went ahead, oldest first. It reads the stream only from the order's arrival to the end of its last wait. */
export async function findAhead(
  queue: Queue,
  order: Order,
  stages: readonly Stage[],
  pastRanks: PastRanks,
  lastEventId: string,
): Promise<Passing[]> {
  const lastWait = stages.findLastIndex(({ standing }) => standing === "waiting");
  if (lastWait < 0) return [];
  const ahead: Passing[] = [];
  let place = 0;
  let whereabouts: QueueEvent | undefined;
  const end = stages[lastWait + 1]?.event.id ?? lastEventId;
  for await (const event of eventsBetween(queue, (stages[0] as Stage).event.id, end)) {
    while (hadBegun(stages[place + 1], stages[place] as Stage, event)) place++;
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
    // A source may since have said that it had closed by then.
    if (stage.standing !== "waiting" || Date.parse(event.at) > stage.to) continue;
    const ownSites = sitesOfEvent(stage.event);
    if (!shareSite(ownSites.length === 0 && whereabouts ? sitesOfEvent(whereabouts) : ownSites, sitesOfEvent(event)))
      continue;

    const own = pastRanks.at(event, stage);
    const other = pastRanks.at(event, { event, reportedAt: Date.parse(event.reportedAt) });
    const ranks: Ranks = { rankedAt: toIso(other.rankedAt), ownLane: own.lane, ownRankedAt: toIso(own.rankedAt) };
    const isAway = whereabouts?.change === "away" && stage.band !== "critical";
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
