// What the report makes of an order's stages. All its figures are sums over these.
import { type Band, isAmong, isTaking, NEVER, sitesOfEvent } from "@bayline/core";
import type { History, PastEvent } from "@bayline/store";
import { firstTakingOf, type Span, type Stage, stagesOf } from "../history/stages.ts";
import { type FlagTimes, outagesOf } from "./outages.ts";

export interface SitedStage extends Stage {
  /** Those that it counts for: the one that last worked on it, or else all that it names. */
  sites: readonly string[];
}

/** When something happened to an order, and the band that it then had. */
export interface Moment {
  at: number;
  band: Band;
}

/** One stretch of time for which a mechanic had the job. */
export interface Stint extends Span {
  eventId: string;
  band: Band;
  site: string | undefined;
  /** Whether it began a visit, if its event says. */
  newVisit: boolean | undefined;
}

export interface Timeline {
  orderId: string;
  vehicle: string;
  reportedAt: number;
  stages: SitedStage[];
  holds: (Span & { band: Band; reason: string })[];
  /** When it was open and out of service. */
  outages: Span[];
  stints: Stint[];
  overrides: Moment[];
  /** The hard deadlines that came while it was open. */
  misses: Moment[];
  firstTaken: (Moment & { waitedMs: number }) | undefined;
}

/** The stage that an order was in just before a time; none if it had not been reported. */
export function stageBefore({ stages }: Timeline, time: number): SitedStage | undefined {
  return stages.findLast(({ from }) => from < time);
}

function siteOfTaker({ takenAt, site, likelySite }: PastEvent): string | undefined {
  return takenAt ?? site ?? likelySite;
}

/** An order that waits again, for other sites only, stops counting for the site that once had it. */
function isSentElsewhere({ standing }: Stage, named: readonly string[], site: string): boolean {
  return !["closed", "claimed", "assigned"].includes(standing) && named.length > 0 && !isAmong(site, named);
}

function withSites(stages: readonly Stage[]): SitedStage[] {
  let workedAt: string | undefined;
  return stages.map((stage) => {
    const named = sitesOfEvent(stage.event);
    if (isTaking(stage.event)) workedAt = siteOfTaker(stage.event) ?? workedAt;
    if (workedAt !== undefined && isSentElsewhere(stage, named, workedAt)) workedAt = undefined;
    return Object.assign(stage, { sites: workedAt === undefined ? named : [workedAt] });
  });
}

function holdsOf(stages: readonly Stage[]): Timeline["holds"] {
  const holds = new Map<Stage["cause"], Timeline["holds"][number]>();
  for (const { standing, cause, from, to, band } of stages) {
    if (standing === "hold") holds.set(cause, { from, band, reason: cause?.reason ?? "", ...holds.get(cause), to });
  }
  return [...holds.values()];
}

/** A date that had already passed when it was made hard counts as missed at that moment. */
function missesOf(stages: readonly Stage[]): Moment[] {
  const misses = new Map<number, Moment>();
  for (const { standing, event, deadline, from, to, band } of stages) {
    if (event.hardDeadline === undefined || standing === "closed" || deadline > to || misses.has(deadline)) continue;
    misses.set(deadline, { at: Math.max(deadline, from), band });
  }
  return [...misses.values()];
}

function stintsOf(events: readonly PastEvent[]): Stint[] {
  const stints: Stint[] = [];
  for (const event of events) {
    const last = stints.at(-1);
    const begins = event.type === "assigned";
    if (last?.to === NEVER && (begins || event.state !== "assigned")) last.to = Date.parse(event.at);
    if (!begins) continue;
    const { at: from, band } = momentOf(event);
    const newVisit = event.newVisit ?? (event.takenAt === undefined ? undefined : false);
    stints.push({ from, to: NEVER, eventId: event.id, band, site: siteOfTaker(event), newVisit });
  }
  return stints;
}

function momentOf({ at, band }: PastEvent): Moment {
  return { at: Date.parse(at), band: band as Band };
}

export function timelineOf(history: History, flagTimes: FlagTimes): Timeline {
  const { order, events } = history;
  const stages = withSites(stagesOf(history));
  const taking = firstTakingOf(history);
  return {
    orderId: order.orderId,
    vehicle: order.vehicle,
    reportedAt: Date.parse(order.reportedAt),
    stages,
    holds: holdsOf(stages),
    outages: outagesOf(history, stages, flagTimes),
    stints: stintsOf(events),
    overrides: events.filter(({ type, override }) => type === "assigned" && override).map(momentOf),
    misses: missesOf(stages),
    firstTaken: taking && { ...momentOf(taking.event), waitedMs: taking.waitedMs },
  };
}
