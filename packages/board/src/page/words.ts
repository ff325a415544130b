// How the board says things. What the command says too is worded in core/src/words.
import {
  anyOf,
  capital,
  changeInWords,
  DAY,
  demandsOf,
  formatDuration,
  LABELS,
  type Mechanic,
  MINUTE,
  type Order,
  type OrderInput,
  stateInWords,
  type Times,
} from "@bayline/core";

export {
  anyOf,
  capital,
  changeInWords,
  dataInWords,
  LABELS,
  labelOf,
  POLICY_LABELS,
  RESOLUTION_LABELS as RESOLUTIONS,
  valueInWords,
  WHY_SAME_VISIT,
  whoIs,
} from "@bayline/core";

export const ROLES = {
  viewer: { name: "Wall screen", can: "can only look" },
  mechanic: { name: "Mechanic", can: "can work on their own jobs and add orders" },
  producer: { name: "Service writer", can: "can add and correct orders" },
  shop: { name: "Foreman", can: "can run the floor and the roster" },
  admin: { name: "Admin", can: "can change everything" },
};

export const BROWSER_ZONE: string = Intl.DateTimeFormat().resolvedOptions().timeZone;

export function count(number: number): string {
  return number.toLocaleString("en-US");
}

/** To the minute, since seconds would keep a wall of cards flickering; and past a month, to the day. */
export function span(ms: number): string {
  if (ms >= 30 * DAY) return `${count(Math.floor(ms / DAY))}d`;
  return ms < MINUTE ? "<1m" : formatDuration(ms - (ms % MINUTE));
}

export function since(time: string, now: number): string {
  return span(now - Date.parse(time));
}

export function timeOfDay(time: number | string): string {
  return new Date(time).toLocaleTimeString(undefined, { hour: "numeric", minute: "2-digit" });
}

/** A date and time in the browser's zone, with the year when that is not the queue's. */
export function dateAndTime(time: number | string, now: number): string {
  const date = new Date(time);
  const year = date.getFullYear() === new Date(now).getFullYear() ? undefined : "numeric";
  return date.toLocaleString(undefined, { year, month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
}

export function timesAt(now: number): Times {
  return {
    moment: (time) => dateAndTime(time, now),
    day: (time) => new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" }),
    since: (time) => since(time, now),
  };
}

export function sitesOf(order: Order): string {
  return anyOf(demandsOf(order).sites);
}

/** Each field that differs between two readings of an order, with its old and new values. */
export function differences(before: Order, after: Order, now: number): string[] {
  return (Object.keys(LABELS) as (keyof OrderInput)[])
    .filter((field) => JSON.stringify(before[field]) !== JSON.stringify(after[field]))
    .map((field) => changeInWords(field, before[field], after[field], timesAt(now)));
}

/** A sentence to follow another, if a change has ended the order's hold. */
export function endedHold(before: Order, after: Order): string {
  return before.deferredFor === "hold" && after.deferredFor !== "hold" ? ` Its hold has ended (${before.reason}).` : "";
}

export function isLate(order: Order, now: number): boolean {
  return Date.parse(order.slaDeadline) <= now;
}

export function dueOf(order: Order, now: number): string {
  const left = Date.parse(order.slaDeadline) - now;
  return isLate(order, now) ? `${span(-left)} late` : `Due in ${span(left)}`;
}

/** The order's state, with who or why. */
export function standingOf(order: Order, now: number): string {
  return capital(stateInWords(order, timesAt(now)));
}

/** With the time at which that changes, where there is one. */
export function dutyOf({ onDuty, onUntil, offUntil, hasTimeOff }: Mechanic, now: number): string {
  const until = onDuty ? onUntil : offUntil;
  const ending = until ? ` until ${dateAndTime(until, now)}` : "";
  return `${onDuty ? "On duty" : "Off duty"}${ending}${hasTimeOff ? " (time off)" : ""}`;
}
