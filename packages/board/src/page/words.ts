// How the board says things, in the shop's words.
import {
  DAY,
  demandsOf,
  formatDuration,
  isObject,
  type Mechanic,
  MINUTE,
  type Order,
  type OrderInput,
  type Policy,
  type Resolution,
} from "@bayline/core";
import type { Session } from "./data/session.ts";

export const ROLES: Record<Session["role"], { name: string; can: string }> = {
  viewer: { name: "Wall screen", can: "can only look" },
  mechanic: { name: "Mechanic", can: "can work on their own jobs and add orders" },
  producer: { name: "Service writer", can: "can add and correct orders" },
  shop: { name: "Foreman", can: "can run the floor and the roster" },
  admin: { name: "Admin", can: "can change everything" },
};

export const RESOLUTIONS: Record<Resolution, string> = {
  repaired: "Repaired",
  "not-needed": "No repair needed",
  "repaired-elsewhere": "Repaired elsewhere",
};

export const WHY_SAME_VISIT = "To finish the truck while it is in";

/** What each field of an order is called: in forms, errors, timelines and a spreadsheet's questions. */
export const LABELS: Record<keyof OrderInput, string> = {
  orderId: "Order number",
  vehicle: "Vehicle",
  summary: "What is wrong",
  severityBand: "Severity",
  severityScore: "Severity score",
  outOfService: "Out of service",
  sites: "Site",
  skills: "Skills",
  estimatedMinutes: "Minutes of work",
  slaDeadline: "Deadline",
  reportedAt: "Time reported",
  notBefore: "Not before",
  defectKey: "Defect code",
  data: "Other data",
};

/** What a spreadsheet's row has besides. */
export const ROW_LABELS: Record<string, string> = {
  status: "Status",
  closedAt: "Time closed",
  closedBy: "Closed by",
  complianceTags: "Compliance tags",
};

export const POLICY_LABELS: Record<keyof Policy, string> = {
  minorRisesAfterMs: "A minor joins the major lane after",
  minorEscalatesAfterMs: "A minor is escalated after",
  majorEscalatesAfterMs: "A major is escalated after",
  criticalSlaMs: "A critical is due after",
  majorSlaMs: "A major is due after",
  minorSlaMs: "A minor is due after",
  retentionMs: "A closed order is deleted after",
  finishVisits: "Finish a truck while it is in",
};

const ALL_LABELS = new Map(Object.entries({ ...LABELS, ...ROW_LABELS, ...POLICY_LABELS, state: "Status" }));

export function labelOf(field: string): string {
  return ALL_LABELS.get(field) ?? capital(field);
}

/** The API's sentences name fields as a program does. A person knows them by their labels. */
export function inShopWords(message: string): string {
  const labelled = message.replace(/\b[a-z]+(?:[A-Z][a-z]+)+\b/g, (word) =>
    ALL_LABELS.has(word) ? `“${labelOf(word)}”` : word,
  );
  return capital(labelled);
}

export const BROWSER_ZONE: string = Intl.DateTimeFormat().resolvedOptions().timeZone;

export function count(number: number): string {
  return number.toLocaleString("en-US");
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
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

/** Not with commas, which a site's own name may have. */
export function anyOf(sites: readonly string[]): string {
  return sites.join(" or ");
}

export function sitesOf(order: Order): string {
  return anyOf(demandsOf(order).sites);
}

/** A program that gave no name goes by its host and process, and time itself by "clock". */
export function whoIs(name: string): string {
  return name === "clock" ? "automatic" : name.replace(/^([\w.-]+):\d+$/, "a program on $1");
}

/** A caller's own JSON, which is mostly a spreadsheet's other columns. */
export function dataInWords(data: unknown): string {
  const plain = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));
  if (!isObject(data)) return plain(data);
  return Object.entries(data)
    .map(([name, value]) => `${name}: ${plain(value)}`)
    .join(" · ");
}

/** One field's value, as a person reads it. */
export function valueInWords(field: string, value: unknown, now: number): string {
  if (Array.isArray(value) && value.length > 0) return field === "sites" ? anyOf(value) : value.join(", ");
  if (value === null || value === undefined || Array.isArray(value)) return field === "sites" ? "any site" : "none";
  if (value === "deferred" && field === "state") return "on hold";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (["slaDeadline", "reportedAt", "notBefore", "closedAt"].includes(field)) return dateAndTime(value as string, now);
  return dataInWords(value);
}

export function changeInWords(field: string, from: unknown, to: unknown, now: number): string {
  if (field === "data") return `${LABELS.data} changed`;
  return `${labelOf(field)}: ${valueInWords(field, from, now)} → ${valueInWords(field, to, now)}`;
}

/** Each field that differs between two readings of an order, with its old and new values. */
export function differences(before: Order, after: Order, now: number): string[] {
  return (Object.keys(LABELS) as (keyof OrderInput)[])
    .filter((field) => JSON.stringify(before[field]) !== JSON.stringify(after[field]))
    .map((field) => changeInWords(field, before[field], after[field], now));
}

export function isLate(order: Order, now: number): boolean {
  return Date.parse(order.slaDeadline) <= now;
}

export function dueOf(order: Order, now: number): string {
  const left = Date.parse(order.slaDeadline) - now;
  return isLate(order, now) ? `${span(-left)} late` : `Due in ${span(left)}`;
}

const DEFERRALS: Record<NonNullable<Order["deferredFor"]>, string> = {
  hold: "On hold",
  failure: "Paused after a failure",
  busy: "Paused for a busy mechanic",
  "not-due": "Not due",
};

function deferralOf({ deferredFor, deferredUntil, reason }: Order, now: number): string {
  const until = deferredUntil === null ? "" : ` until ${dateAndTime(deferredUntil, now)}`;
  const what = DEFERRALS[deferredFor ?? "hold"];
  return `${what}${until}${reason ? `: ${reason}` : ""}`;
}

function closingOf({ state, resolution, closedAt, mechanic, note, reason }: Order, now: number): string {
  const what = state === "cancelled" ? "Cancelled" : RESOLUTIONS[resolution ?? "repaired"];
  const why = state === "cancelled" ? reason : note;
  return `${what} ${dateAndTime(closedAt as string, now)}${mechanic ? `, by ${mechanic}` : ""}${why ? `: ${why}` : ""}`;
}

/** The order's state, with who or why. */
export function standingOf(order: Order, now: number): string {
  switch (order.state) {
    case "waiting":
      return `Waiting in the ${order.lane} lane`;
    case "deferred":
      return deferralOf(order, now);
    case "claimed":
      return `Being handed out by ${whoIs(order.holder as string)}`;
    case "assigned":
      if (order.mechanicOffDuty) return `Left by ${order.mechanic}, now off duty`;
      if (order.startOverdue)
        return `With ${order.mechanic}, who has not started in ${since(order.assignedAt as string, now)}`;
      return `With ${order.mechanic}, ${order.startedAt ? `working ${since(order.startedAt, now)}` : "not started"}`;
    case "parked":
      return `Parked${order.reason ? `: ${order.reason}` : ""}`;
    default:
      return closingOf(order, now);
  }
}

/** With the time at which that changes, where there is one. */
export function dutyOf({ onDuty, onUntil, offUntil }: Mechanic, now: number): string {
  const until = onDuty ? onUntil : offUntil;
  return `${onDuty ? "On duty" : "Off duty"}${until ? ` until ${dateAndTime(until, now)}` : ""}`;
}
