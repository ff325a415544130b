// The events of Bayline 0.1.0 and 0.2.0 say less than later ones. All that must be inferred about them is inferred here,
// as they are read, so that no other reader knows the difference.
import {
  type Band,
  compareEventIds,
  isAmong,
  isTaking,
  nameKey,
  type Order,
  type Policy,
  type QueueEvent,
  sitesOfEvent,
  toIso,
} from "@bayline/core";
import type { History, PastEvent } from "./histories.ts";

/** What the inferences rest on, besides the order and its events. */
export interface Hindsight {
  /** The id of the last event that an older release wrote. */
  upTo: string;
  policy: Policy;
  /** By the key of a mechanic's name, their site on today's roster. */
  siteOfMechanic: ReadonlyMap<string, string>;
}

/** These reasons were the only sign that a sync had written an event. */
const SYNC_REASONS: ReadonlySet<string | undefined> = new Set([
  "it changed at its source",
  "it is on hold at its source",
  "it is missing from its source",
  "it was completed at its source",
  "it was cancelled at its source",
]);

/** The latest time that a `Date` can hold. */
const NOT_YET = 8.64e15;

/** An order's events, with what the older ones leave unsaid filled in. */
export function inferOlder({ order, events }: History, { upTo, policy, siteOfMechanic }: Hindsight): History {
  const older = events.filter(({ id }) => compareEventIds(id, upTo) <= 0).map((event) => ({ ...event }));
  if (older.length === 0) return { order, events };
  const history = { order, events: [...older, ...events.slice(older.length)] };
  fillDeferrals(older, order);
  fillAges(older, order);
  fillPartDone(older);
  fillDeadlines(history, older.length, policy);
  fillOutOfService(history);
  for (const event of older) {
    if (SYNC_REASONS.has(event.reason) || event.closedAt !== undefined) event.source = "";
    if (isTaking(event)) fillSite(event, siteOfMechanic);
  }
  return history;
}

function deferralAfter({ type, until, band }: QueueEvent, previous: QueueEvent | undefined): QueueEvent["deferredFor"] {
  if (type === "deferred") return "hold";
  if (type === "failed") return "failure";
  if (type === "released" && until !== undefined) return "busy";
  const was = previous?.deferredFor;
  // Becoming critical ends a pause.
  const endsPause = was !== "hold" && band === "critical" && previous?.band !== "critical";
  return was === undefined || type === "resumed" || endsPause ? "not-due" : was;
}

/**
 * Fills in each deferral's cause and end. Older releases gave the end only in the event that began it, and not at all when
 * work that was not yet due was put back.
 */
function fillDeferrals(events: readonly QueueEvent[], { notBefore }: Order): void {
  const lastMerge = events.findLast(({ type }) => type === "merged");
  let planned: string | undefined;
  events.forEach((event, index) => {
    const previous = events[index - 1];
    // A merge can bring the day forward, and in 0.1.0 its event did not say to when.
    if (event === lastMerge && planned && notBefore && notBefore < planned) planned = notBefore;
    if (event.state === "waiting") planned = undefined;
    if (event.state !== "deferred") return;
    event.deferredFor = deferralAfter(event, previous);
    if (event.deferredFor === "not-due") {
      planned = event.until ?? planned ?? notBefore ?? undefined;
      event.until = planned;
      return;
    }
    if (event.type !== "deferred") event.until ??= previous?.until;
    event.notBefore = planned;
  });
}

/** Planned work ages from the day that it came due. As in the migration, work that was let go early keeps no such day. */
function fillAges(events: readonly QueueEvent[], { reportedAt }: Order): void {
  let due: string | undefined;
  for (const event of events) {
    if (event.deferredFor === "not-due") due = event.until;
    else if (event.state === "waiting" && due !== undefined && event.at < due) due = undefined;
    if (due !== undefined && due > reportedAt) event.agesFrom = due;
  }
}

function fillPartDone(events: readonly QueueEvent[]): void {
  let [isBegun, isPartDone] = [false, false];
  for (const event of events) {
    if (event.type === "completed") [isBegun, isPartDone] = [false, false];
    isPartDone ||= isBegun && (event.state !== "assigned" || event.type === "assigned");
    isBegun ||= event.type === "started";
    if (isPartDone) event.partDone = true;
  }
}

function mayMoveDeadline({ type, from, band, change }: QueueEvent): boolean {
  if (type === "updated") return change?.split(",").includes("slaDeadline") === true;
  return (type === "raised" || type === "merged" || type === "retuned") && from !== band;
}

function byPolicy({ reportedAt }: Order, band: Band, policy: Policy): number {
  return Date.parse(reportedAt) + policy[`${band}SlaMs`];
}

/**
 * The deadline before the event at `index`, given the one after it. Any change first announces a deadline that has
 * passed, so one that was never announced had not come. With no scheduler, the announcement may be long after it.
 */
function deadlineBefore({ order, events }: History, index: number, after: number, policy: Policy): number {
  const breach = events.slice(0, index).findLast(({ type }) => type === "sla-breached");
  if (breach === undefined) return NOT_YET;
  const announced = Date.parse(breach.at);
  if (events[index]?.type === "updated") return announced;
  // A change of band moves only a deadline that the policy gave.
  if (after <= announced && after !== byPolicy(order, events[index]?.band as Band, policy)) return after;
  return Math.min(announced, byPolicy(order, breach.band as Band, policy));
}

/** 0.1.0 did not record a deadline that was replaced. */
function fillDeadlines(history: History, olderCount: number, policy: Policy): void {
  history.events.reduceRight((after, event, index) => {
    if (index < olderCount && mayMoveDeadline(event)) {
      event.previousDeadline ??= toIso(deadlineBefore(history, index, Date.parse(after), policy));
    }
    return event.previousDeadline ?? after;
  }, history.order.slaDeadline);
}

/**
 * 0.1.0 did not say which event set the flag. Nothing raises an order that is out of service, and it is always critical,
 * so it was the last rise, or else the first report since which the order has been critical.
 */
function fillOutOfService({ order, events }: History): void {
  const firstMarked = events.findIndex(({ outOfService }) => outOfService !== undefined);
  if (firstMarked < 0 ? !order.outOfService : events[firstMarked]?.outOfService) return;
  const unmarked = firstMarked < 0 ? events : events.slice(0, firstMarked);
  const lastRise = unmarked.findLastIndex(({ type }) => type === "raised");
  const earliest = Math.max(lastRise, unmarked.findLastIndex(({ band }) => band !== "critical") + 1);
  const setter = unmarked.slice(earliest).find(({ type }) => ["enqueued", "raised", "merged"].includes(type));
  if (setter) setter.outOfService = true;
}

/** 0.1.0 did not say where an order for several sites was taken. Today's roster does, if the mechanic's site fits. */
function fillSite(event: PastEvent, siteOfMechanic: Hindsight["siteOfMechanic"]): void {
  if (event.takenAt !== undefined || event.mechanic === undefined) return;
  const [site, named] = [siteOfMechanic.get(nameKey(event.mechanic)), sitesOfEvent(event)];
  if (site !== undefined && (named.length === 0 || isAmong(site, named))) event.likelySite = site;
}
