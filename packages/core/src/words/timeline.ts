// A history as a person reads it: each event's sentence, and all else that it did.
import type { QueueEvent } from "../events.ts";
import type { Order } from "../order.ts";
import type { Policy } from "../policy.ts";
import { isOpen } from "../states.ts";
import { capital } from "../text.ts";
import { SAME_VISIT } from "../visits.ts";
import { eventInWords } from "./events.ts";
import { anyOf, changeInWords, policyChangesInWords } from "./fields.ts";
import { deferralInWords, WHY_SAME_VISIT, whoIs } from "./states.ts";
import type { Times } from "./times.ts";

export interface TimelineEntry {
  event: QueueEvent;
  headline: string;
  /** What else it did, a sentence each. */
  effects: string[];
  /** The reason and the note that someone gave. */
  remarks: string[];
  who: string;
}

/** An event, with what it does not say itself. */
interface Step {
  event: QueueEvent;
  previous: QueueEvent | undefined;
  /** The order's deadline after it. */
  deadline: string;
  /** Why the order was last put on hold, before it. */
  heldFor: string | undefined;
}

/** One thing that an event may have done, if its own sentence does not say so. */
type Effect = (step: Step, times: Times) => string | false | undefined;

function newBand({ event: { type, band }, previous }: Step): string | false {
  if (previous === undefined || previous.band === band || type === "raised" || type === "retuned") return false;
  return `Severity: ${previous.band} → ${band}`;
}

function outOfService({ event: { outOfService, after } }: Step): string | false {
  if (outOfService === undefined || after?.outOfService !== undefined) return false;
  return outOfService ? "Marked out of service" : "No longer out of service";
}

function newDeadline({ event: { previousDeadline, after }, deadline }: Step, times: Times): string | false {
  if (previousDeadline === undefined || previousDeadline === deadline || after?.slaDeadline) return false;
  return changeInWords("slaDeadline", previousDeadline, deadline, times);
}

function otherFields({ event: { type, before, after } }: Step, times: Times): string | false {
  if (type === "updated" || !before || !after) return false;
  return Object.keys(after)
    .map((field) => changeInWords(field, before[field], after[field], times))
    .join("; ");
}

function hardDeadline({ event: { hardDeadline, after }, previous }: Step, times: Times): string | false {
  if (!hardDeadline === !previous?.hardDeadline || after?.hardDeadline !== undefined) return false;
  return hardDeadline ? `Must be done by ${times.moment(hardDeadline)}` : "Its deadline is no longer hard";
}

function moreSites({ event: { type, sites }, previous }: Step): string | false {
  const widens = (type === "merged" || type === "raised") && !!sites && sites.length > (previous?.sites?.length ?? 1);
  return widens && `Now for ${anyOf(sites)}`;
}

function lostJob({ event, previous }: Step): string | false {
  const { type, state, from, mechanic, by } = event;
  const isLost = type === "assigned" || (state !== previous?.state && type !== "completed");
  const loser = type === "assigned" ? from : previous?.state === "assigned" && mechanic;
  return isLost && !!loser && loser !== by && `Taken from ${whoIs(loser)}`;
}

function leftPartDone({ event, previous }: Step): string | false {
  return !!event.partDone && !previous?.partDone && "Left part done";
}

function endedDelay({ event, previous, heldFor }: Step): string | false {
  if (previous === undefined || !isOpen(event.state ?? "waiting")) return false;
  if (previous.state === "parked") return event.state !== "parked" && "No longer parked";
  if (previous.deferredFor === undefined || previous.deferredFor === event.deferredFor) return false;
  if (previous.deferredFor === "hold") return `Its hold ended${heldFor ? ` (${heldFor})` : ""}`;
  if (event.deferredFor !== undefined) return false;
  return previous.deferredFor === "not-due" ? "Now due" : "Its pause ended";
}

function newDelay({ event: { type, deferredFor, until }, previous }: Step, times: Times): string | false {
  if (deferredFor === undefined || type === "deferred") return false;
  const isNew = deferredFor !== previous?.deferredFor || until !== previous.until;
  return isNew && capital(deferralInWords(deferredFor, until, times));
}

function newVisit({ event: { newVisit, takenAt } }: Step): string | false {
  return !!newVisit && `The truck's visit to ${takenAt} began`;
}

function closedAgain({ event, previous }: Step): string | false {
  const isClosing = event.type === "completed" || event.type === "cancelled";
  return isClosing && !isOpen(previous?.state ?? "waiting") && "This corrects its earlier closing";
}

function closedAtSource({ event: { closedAt, closedBy, dateOnly } }: Step, times: Times): string | false {
  const when = closedAt ? ` ${dateOnly ? times.day(closedAt) : times.moment(closedAt)}` : "";
  return !!(closedAt || closedBy) && `Closed at its source${when}${closedBy ? ` by ${closedBy}` : ""}`;
}

const EFFECTS: Effect[] = [
  newBand,
  outOfService,
  newDeadline,
  hardDeadline,
  moreSites,
  otherFields,
  lostJob,
  leftPartDone,
  endedDelay,
  newDelay,
  newVisit,
  closedAgain,
  closedAtSource,
];

function stepsOf(history: readonly QueueEvent[], order: Order): Step[] {
  // An event has the deadline that it replaced, so each one's own is found from those after it.
  const deadlines = [order.slaDeadline];
  for (const event of history.toReversed()) deadlines.push(event.previousDeadline ?? (deadlines.at(-1) as string));
  let heldFor: string | undefined;
  return history.map((event, place) => {
    const previous = history[place - 1];
    if (previous?.type === "deferred") heldFor = previous.reason;
    return { event, previous, heldFor, deadline: deadlines[history.length - 1 - place] as string };
  });
}

function entryOf(event: QueueEvent, headline: string, effects: string[]): TimelineEntry {
  const { reason, note, by, source } = event;
  const remarks = [reason === SAME_VISIT ? WHY_SAME_VISIT : reason, note].filter((remark) => remark !== undefined);
  return { event, headline, effects, remarks, who: whoIs(by) + (source && source !== by ? `, from ${source}` : "") };
}

/** Takes the order's whole history, oldest first. */
export function timelineOf(history: readonly QueueEvent[], order: Order, times: Times): TimelineEntry[] {
  // To the shop, an order that is picked and then handed over has simply been given to someone.
  const told = history.filter(({ type }, place) => type !== "claimed" || history[place + 1]?.type !== "assigned");
  return stepsOf(told, order).map((step) => {
    const effects = EFFECTS.flatMap((effect) => effect(step, times) || []);
    return entryOf(step.event, eventInWords(step.event, times), effects);
  });
}

/** `first` is the policy that held before these events. */
export function policyTimelineOf(history: readonly QueueEvent[], first: Policy, times: Times): TimelineEntry[] {
  const policies = history.map((event): Policy => ({ ...first, ...JSON.parse(event.policy as string) }));
  return history.map((event, place) => {
    const changes = policyChangesInWords(policies[place - 1] ?? first, policies[place] as Policy, times);
    return entryOf(event, changes.join("; ") || eventInWords(event, times), []);
  });
}
