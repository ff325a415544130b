// Turns an order's events into stages: the stretches of time between one change and the next. The audit and the report both
// start from these. A stage's standing is its state, with each cause of a deferral told apart.
import { type Band, type EventType, isOpen, isTaking, NEVER, type Order, type State } from "@bayline/core";
import type { History, PastEvent } from "@bayline/store";

/** `to` is `NEVER` while no end is known. */
export interface Span {
  from: number;
  to: number;
}

export const STANDINGS = [
  "waiting",
  "hold",
  "not-due",
  "failure-pause",
  "busy-pause",
  "parked",
  "claimed",
  "assigned",
  "closed",
] as const;
export type Standing = (typeof STANDINGS)[number];

/** How an order stood from one change to the next, whether an event or the clock made that change. */
export interface Stage extends Span {
  standing: Standing;
  /** The latest of its events. */
  event: PastEvent;
  /** The event that brought this standing about, which later stages share while it lasts. None if the clock did. */
  cause: PastEvent | undefined;
  band: Band;
  deadline: number;
  outOfService: boolean;
  /** Its report time as the queue then had it, which a correction or a merge may since have moved. */
  reportedAt: number;
}

const DEFERRED: Record<NonNullable<PastEvent["deferredFor"]>, Standing> = {
  "not-due": "not-due",
  hold: "hold",
  failure: "failure-pause",
  busy: "busy-pause",
};

/** These begin something new even in the same standing, such as a second hold or another mechanic. */
const RENEWING: readonly EventType[] = ["deferred", "failed", "claimed", "assigned"];

/** How an event left the order, and what time alone would then make of it. Each standing comes with its end. */
function courseAfter({ state, deferredFor, until, notBefore }: PastEvent): [Standing, number][] {
  if (!isOpen(state as State)) return [["closed", NEVER]];
  if (deferredFor === undefined) return [[state as Standing, NEVER]];
  return [
    [DEFERRED[deferredFor], until === undefined ? NEVER : Date.parse(until)],
    ["not-due", notBefore === undefined ? 0 : Date.parse(notBefore)],
    ["waiting", NEVER],
  ];
}

function isClosing({ type }: PastEvent): boolean {
  return type === "completed" || type === "cancelled";
}

/** Drops the events written while an order stays closed, except its last closing, which corrects any before it. */
export function withoutCorrected(events: readonly PastEvent[]): PastEvent[] {
  const kept: PastEvent[] = [];
  for (const event of events) {
    const last = kept.at(-1);
    if (last === undefined || !isClosing(last) || isOpen(event.state as State)) kept.push(event);
    else if (isClosing(event)) kept[kept.length - 1] = event;
  }
  return kept;
}

/** When the event's change came about. A closing that a sync brought has the source's time. */
export function timeOf({ at, closedAt }: PastEvent): number {
  return Date.parse(closedAt ?? at);
}

/** An order keeps only its present deadline and report time. The events that moved them say what they were before. */
function timesAfterEach({ order, events }: History): Map<PastEvent, Pick<Stage, "deadline" | "reportedAt">> {
  const times = new Map<PastEvent, Pick<Stage, "deadline" | "reportedAt">>();
  let [deadline, reportedAt] = [Date.parse(order.slaDeadline), Date.parse(order.reportedAt)];
  for (const event of events.toReversed()) {
    times.set(event, { deadline, reportedAt });
    if (event.previousDeadline !== undefined) deadline = Date.parse(event.previousDeadline);
    if (typeof event.before?.reportedAt === "string") reportedAt = Date.parse(event.before.reportedAt);
  }
  return times;
}

/**
 * When each event's stage begins. If a source says that the order closed before some of its events here, those stages last
 * no time.
 */
function startsOf(order: Order, events: readonly PastEvent[]): number[] {
  const reportedAt = Date.parse(order.reportedAt);
  const starts = events.map((event, index) => (index === 0 ? reportedAt : Math.max(reportedAt, timeOf(event))));
  starts.reduceRight((next, start, index) => (starts[index] = Math.min(start, next)), NEVER);
  return starts;
}

/**
 * An order's life from its report on, with no gap. Every event that counts has at least one stage. A deferral ends at its
 * own time, however much later a script noticed, so the last stages may lie in the future.
 */
export function stagesOf(history: History): Stage[] {
  const events = withoutCorrected(history.events);
  const [starts, times] = [startsOf(history.order, events), timesAfterEach(history)];
  const stages: Stage[] = [];
  events.forEach((event, index) => {
    const { deadline, reportedAt } = times.get(event) as Pick<Stage, "deadline" | "reportedAt">;
    const [band, next, last] = [event.band as Band, starts[index + 1] ?? NEVER, stages.at(-1)];
    const outOfService = event.outOfService ?? last?.outOfService ?? false;
    let from = starts[index] as number;
    for (const [step, [standing, end]] of courseAfter(event).entries()) {
      if (end <= from) continue;
      const goesOn = standing === last?.standing && !RENEWING.includes(event.type) && from === last.to;
      const cause = goesOn ? last.cause : step === 0 ? event : undefined;
      stages.push({ from, to: Math.min(end, next), standing, event, cause, band, deadline, outOfService, reportedAt });
      if (end > next || end === NEVER) break;
      from = end;
    }
  });
  return stages;
}

/** The time from which an order's wait counts: its report as that is known today, or the later day it was planned for. */
export function waitStart({ reportedAt }: Order, { agesFrom }: PastEvent): number {
  return Math.max(Date.parse(reportedAt), agesFrom === undefined ? 0 : Date.parse(agesFrom));
}

/** The event in which an order was first claimed or assigned, and how long it had waited by then. */
export function firstTakingOf({ order, events }: History): { event: PastEvent; waitedMs: number } | undefined {
  const event = events.find(isTaking);
  return event && { event, waitedMs: Math.max(0, Date.parse(event.at) - waitStart(order, event)) };
}
