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
import type { Archive, Queue } from "@bayline/store";
import type { Stage } from "../history/stages.ts";
import type { Cause } from "./passing.ts";
import type { PastRank, PastRanks } from "./ranks.ts";
import type { Passing } from "./schema.ts";
import { eventsBetween } from "./stream.ts";
import { vehicleAfter } from "./whereabouts.ts";

/** Negative when the first went before the second by lane and rank. Between two hard deadlines, the date is the rank. */
function compareRanks(one: PastRank, other: PastRank): number {
  const areHard = one.front === "hard-deadline" && other.front === "hard-deadline";
  return (
    LANES.indexOf(one.lane) - LANES.indexOf(other.lane) ||
    Number(other.front !== null) - Number(one.front !== null) ||
    (areHard ? (one.hardDeadline as number) - (other.hardDeadline as number) : one.rankedAt - other.rankedAt)
  );
}

/** Why the order that was `taken` went before this one. `behind` is the answer if it ranked lower. */
function causeOf(taken: PastRank, own: PastRank, behind: Cause): Cause {
  const order = compareRanks(taken, own);
  if (order > 0) return behind;
  if (order === 0) return behind === "could-not-take" ? "tie" : behind;
  if (taken.front !== null) return taken.front;
  if (taken.lane !== own.lane) return taken.lane === "critical" ? "critical" : "better-lane";
  return taken.agesFrom < own.agesFrom ? "older" : "head-start";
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

/** What went ahead, oldest first. It reads the whole stream only from the order's arrival to the end of its last wait. */
export async function findAhead(
  queue: Queue,
  order: Order,
  stages: readonly Stage[],
  pastRanks: PastRanks,
  archive: Archive,
): Promise<Passing[]> {
  const lastWait = stages.findLastIndex(({ standing }) => standing === "waiting");
  if (lastWait < 0) return [];
  const ahead: Passing[] = [];
  let place = 0;
  const arrival = (stages[0] as Stage).event;
  const vehicle = await vehicleAfter(queue, archive, order.vehicle, arrival);
  let whereabouts: QueueEvent | undefined;
  const end = stages[lastWait + 1]?.event.id ?? archive.info.lastEventId;
  for await (const event of eventsBetween(queue, arrival.id, end)) {
    vehicle.follow(event);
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
    const taken = pastRanks.at(event, { event, reportedAt: Date.parse(event.reportedAt) });
    const isAway = vehicle.keptFrom(order.orderId, event);
    const behind = isAway ? "vehicle-away" : event.reason === SAME_VISIT ? "same-visit" : "could-not-take";
    // A critical that ranked first was not out of turn, though a person gave it out, as in a swap.
    const isOutOfTurn = event.override && !(taken.lane === "critical" && compareRanks(taken, own) < 0);
    ahead.push({
      orderId: event.orderId as string,
      eventId: event.id,
      at: event.at,
      band: event.band as Band,
      lane: event.lane as Lane,
      reportedAt: event.reportedAt,
      sites: sitesOfEvent(event),
      takenBy: event.mechanic ?? event.holder ?? event.by,
      rankedAt: toIso(taken.rankedAt),
      ownLane: own.lane,
      ownRankedAt: toIso(own.rankedAt),
      cause: isOutOfTurn ? "override" : causeOf(taken, own, behind),
      ...(event.override && { override: { by: event.by, reason: event.reason as string } }),
    });
  }
  return ahead;
}
