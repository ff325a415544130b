// How an order stands, in the shop's words.
import type { Order } from "../order.ts";
import type { DEFERRALS, Resolution } from "../states.ts";
import { formatDuration, MINUTE } from "../time.ts";
import type { Times } from "./times.ts";

export const RESOLUTION_LABELS: Record<Resolution, string> = {
  repaired: "Repaired",
  "not-needed": "No repair needed",
  "repaired-elsewhere": "Repaired elsewhere",
};

export const WHY_SAME_VISIT = "To finish the truck while it is in";

type Deferral = (typeof DEFERRALS)[number];

export const DEFERRAL_WORDS: Record<Deferral, string> = {
  hold: "on hold",
  failure: "paused after a failure",
  busy: "paused for a busy mechanic",
  "not-due": "not due",
};

/** A program that gave no name goes by its host and process, and time itself by "clock". */
export function whoIs(name: string): string {
  return name === "clock" ? "automatic" : name.replace(/^([\w.-]+):\d+$/, "a program on $1");
}

export function deferralInWords(kind: Deferral, until: string | null | undefined, times: Times): string {
  return until ? `${DEFERRAL_WORDS[kind]} until ${times.moment(until)}` : DEFERRAL_WORDS[kind];
}

function because(why: string | null): string {
  return why ? `: ${why}` : "";
}

/** How far a job in hand has got. Time off duty is not work. */
export function progressInWords({ startedAt, workingMinutes }: Order, times: Times): string {
  if (startedAt === null) return "not started";
  if (workingMinutes === null) return `started ${times.moment(startedAt)}`;
  return `working ${workingMinutes === 0 ? "<1m" : formatDuration(workingMinutes * MINUTE)}`;
}

function jobInWords(order: Order, times: Times): string {
  const { mechanic, mechanicOffDuty, startOverdue, assignedAt } = order;
  if (mechanicOffDuty) return `left with ${mechanic}, now off duty`;
  if (startOverdue) return `with ${mechanic}, who has had it ${times.since(assignedAt as string)} and not started`;
  return `with ${mechanic}, ${progressInWords(order, times)}`;
}

function closingInWords({ state, resolution, closedAt, mechanic, note, reason }: Order, times: Times): string {
  const [what, why] =
    state === "cancelled" ? [state, reason] : [RESOLUTION_LABELS[resolution ?? "repaired"].toLowerCase(), note];
  return `${what} ${times.moment(closedAt as string)}${mechanic ? `, by ${mechanic}` : ""}${because(why)}`;
}

/** The order's state, with who or why. For an open order, it can follow "It is". */
export function stateInWords(order: Order, times: Times): string {
  switch (order.state) {
    case "waiting":
      return `waiting in the ${order.lane} lane`;
    case "deferred":
      return deferralInWords(order.deferredFor ?? "hold", order.deferredUntil, times) + because(order.reason);
    case "claimed":
      return `being handed out by ${whoIs(order.holder as string)}`;
    case "assigned":
      return jobInWords(order, times);
    case "parked":
      return `parked${because(order.reason)}`;
    case "completed":
    case "cancelled":
      return closingInWords(order, times);
  }
}
