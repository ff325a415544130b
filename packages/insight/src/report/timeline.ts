// An order's events, read as stretches of time. All figures of the report are sums over these.
import {
  type Band,
  isOpen,
  isTaking,
  type MechanicTerms,
  nameKey,
  type Policy,
  type QueueEvent,
  type State,
  sitesOfEvent,
} from "@bayline/core";
import { type History, isAmong } from "@bayline/store";
import { deadlinesAfter, groundingsAfter } from "./past-values.ts";

/** `to` is Infinity while it lasts. */
export interface Span {
  from: number;
  to: number;
}

/** How an order stood from one of its events to the next. */
export interface Stage extends Span {
  state: State;
  band: Band;
  deadline: number;
  /** Those that it counts for: the one that last worked on it, or else all that it names. */
  sites: readonly string[];
}

/** The moment at which someone took an order, or was given it. */
export interface Taking {
  at: number;
  band: Band;
}

/** A mechanic holding the job. */
export interface Stint extends Span {
  eventId: string;
  band: Band;
  site: string | undefined;
  /** Whether it pulled the truck in, if its event says. */
  newVisit: boolean | undefined;
}

export interface Timeline {
  orderId: string;
  vehicle: string;
  reportedAt: number;
  stages: Stage[];
  holds: (Span & { band: Band; reason: string })[];
  /** When it was open and out of service. */
  outages: Span[];
  stints: Stint[];
  overrides: Taking[];
  firstTaken: Taking | undefined;
}

/** The site of whoever took the order in this event, if that is known. */
export type SiteOfTaker = (event: QueueEvent) => string | undefined;

/** Where the event does not say, it is the order's only site, or else the mechanic's on today's roster if that fits. */
export function takersSites(roster: readonly MechanicTerms[]): SiteOfTaker {
  const sites = new Map(roster.map(({ name, site }) => [nameKey(name), site]));
  return (event) => {
    const known = event.takenAt ?? event.site;
    if (known !== undefined || event.mechanic === undefined) return known;
    const site = sites.get(nameKey(event.mechanic));
    return site !== undefined && mayGoTo(sitesOfEvent(event), site) ? site : undefined;
  };
}

function mayGoTo(named: readonly string[], site: string): boolean {
  return named.length === 0 || isAmong(site, named);
}

/** What events alone do not tell. */
export interface Background {
  siteOfTaker: SiteOfTaker;
  policy: Policy;
  /** By id, the times of the merged reports that put an order out of service. */
  reportTimes: ReadonlyMap<string, number>;
}

const NEVER = Number.POSITIVE_INFINITY;

/** When the event's change came about. A closing that a sync brought has the source's time. */
export function timeOf({ at, closedAt }: QueueEvent): number {
  return Date.parse(closedAt ?? at);
}

/** The stage that an order was in just before a time; none if it had not been reported. */
export function stageBefore({ stages }: Timeline, time: number): Stage | undefined {
  return stages.findLast(({ from }) => from < time);
}

/** An order that waits again, for other sites only, stops counting for the site that once had it. */
function isSentElsewhere(state: State, named: readonly string[], site: string): boolean {
  return isOpen(state) && state !== "claimed" && state !== "assigned" && !mayGoTo(named, site);
}

function stagesOf(history: History, reportedAt: number, { siteOfTaker, policy }: Background): Stage[] {
  const deadlines = deadlinesAfter(history, policy);
  let workedAt: string | undefined;
  const stages = history.events.map((event, index) => {
    const [state, band, named] = [event.state as State, event.band as Band, sitesOfEvent(event)];
    if (isTaking(event)) workedAt = siteOfTaker(event) ?? workedAt;
    if (workedAt !== undefined && isSentElsewhere(state, named, workedAt)) workedAt = undefined;
    const from = index === 0 ? reportedAt : Math.max(reportedAt, timeOf(event));
    const sites = workedAt === undefined ? named : [workedAt];
    return { from, to: NEVER, state, band, deadline: deadlines[index] as number, sites };
  });
  // A source may say that an order closed before some of its events here. Their stages then last no time.
  stages.reduceRight((next, stage) => {
    Object.assign(stage, { from: Math.min(stage.from, next), to: next });
    return stage.from;
  }, NEVER);
  return stages;
}

/** These begin another kind of deferral, or none, even where the state stays `deferred`. */
function endsHold({ state, type }: QueueEvent): boolean {
  return state !== "deferred" || type === "deferred" || type === "resumed";
}

/** A hold ends at its own time, however much later a script noticed. */
function holdsOf(events: readonly QueueEvent[], stages: readonly Stage[]): Timeline["holds"] {
  const holds: Timeline["holds"] = [];
  let lasting: Span | undefined;
  events.forEach((event, index) => {
    const { from, band } = stages[index] as Stage;
    if (lasting && endsHold(event)) [lasting.to, lasting] = [Math.min(lasting.to, from), undefined];
    if (lasting && event.until) lasting.to = Date.parse(event.until);
    if (event.type !== "deferred") return;
    const hold = { from, to: event.until ? Date.parse(event.until) : NEVER, band, reason: event.reason ?? "" };
    holds.push(hold);
    lasting = hold;
  });
  return holds;
}

/** A merged report may have been made before it came in. The flag then counts from that time, while the order was open. */
function outagesOf(history: History, stages: readonly Stage[], reportTimes: ReadonlyMap<string, number>): Span[] {
  const grounded = groundingsAfter(history);
  const open = stages.filter(({ state }) => isOpen(state));
  const backdated = history.events.flatMap(({ type, reportId, outOfService }, index) => {
    const since = type === "merged" && outOfService ? reportTimes.get(reportId as string) : undefined;
    if (since === undefined) return [];
    const until = (stages[index] as Stage).from;
    return open.map(({ from, to }) => ({ from: Math.max(from, since), to: Math.min(to, until) }));
  });
  return [...stages.filter(({ state }, index) => grounded[index] && isOpen(state)), ...backdated];
}

function stintsOf(events: readonly QueueEvent[], siteOfTaker: SiteOfTaker): Stint[] {
  const stints: Stint[] = [];
  for (const event of events) {
    const last = stints.at(-1);
    const begins = event.type === "assigned";
    if (last?.to === NEVER && (begins || event.state !== "assigned")) last.to = Date.parse(event.at);
    if (!begins) continue;
    const { at: from, band } = takingOf(event);
    const newVisit = event.newVisit ?? (event.takenAt === undefined ? undefined : false);
    stints.push({ from, to: NEVER, eventId: event.id, band, site: siteOfTaker(event), newVisit });
  }
  return stints;
}

function takingOf({ at, band }: QueueEvent): Taking {
  return { at: Date.parse(at), band: band as Band };
}

export function timelineOf(history: History, background: Background): Timeline {
  const { siteOfTaker, reportTimes } = background;
  const { order, events } = history;
  const reportedAt = Date.parse(order.reportedAt);
  const stages = stagesOf(history, reportedAt, background);
  const firstTaken = events.find(isTaking);
  return {
    orderId: order.orderId,
    vehicle: order.vehicle,
    reportedAt,
    stages,
    holds: holdsOf(events, stages),
    outages: outagesOf(history, stages, reportTimes),
    stints: stintsOf(events, siteOfTaker),
    overrides: events.filter(({ type, override }) => type === "assigned" && override).map(takingOf),
    firstTaken: firstTaken && takingOf(firstTaken),
  };
}
