import { z } from "zod";
import { BANDS } from "./bands.ts";
import type { BaylineError } from "./errors.ts";
import { LANES } from "./lanes.ts";

export const OPEN_STATES = ["waiting", "deferred", "claimed", "assigned", "parked"] as const;
export const STATES = [...OPEN_STATES, "completed", "cancelled"] as const;
export type OpenState = (typeof OPEN_STATES)[number];
export type State = (typeof STATES)[number];

export const RESOLUTIONS = ["repaired", "not-needed", "repaired-elsewhere"] as const;
export type Resolution = (typeof RESOLUTIONS)[number];

export function isOpen(state: State): state is OpenState {
  return state !== "completed" && state !== "cancelled";
}

const time: z.ZodISODateTime = z.iso.datetime();

/** An order as it comes out. */
export const storedOrderSchema = z.object({
  orderId: z.string(),
  vehicle: z.string(),
  state: z.enum(STATES),
  lane: z.enum(LANES).describe("From its band, its age and the policy; for a closed order, the lane it closed in."),
  severityBand: z.enum(BANDS).describe("The band now, after any retune."),
  reportedBand: z.enum(BANDS).describe("The worst band that it was reported in."),
  severityScore: z.number().nullable(),
  outOfService: z.boolean(),
  reportedAt: time,
  slaDeadline: time,
  notBefore: time.nullable(),
  sequence: z.number().describe("Its place in arrival order."),
  sites: z.array(z.string()).describe("Empty when any site may take it."),
  skills: z.array(z.string()),
  defectKey: z.string().nullable(),
  summary: z.string().nullable(),
  estimatedMinutes: z.number().nullable(),
  data: z.unknown().describe("Your own JSON, or null."),
  reports: z.number().describe("1, plus the reports merged into it."),
  previousOrderId: z.string().nullable().describe("The closed order for the same defect on this vehicle."),
  holder: z.string().nullable().describe("The process or mechanic that holds it."),
  mechanic: z.string().nullable().describe("The mechanic who holds it, or who held it when it was completed."),
  leaseExpiresAt: time.nullable(),
  assignedAt: time.nullable(),
  startedAt: time.nullable(),
  mechanicOffDuty: z.boolean().describe("Work began, and its mechanic then went off duty."),
  deferredFor: z.enum(["not-due", "hold", "failure"]).nullable(),
  deferredUntil: time.nullable().describe("Null for a hold with no end date."),
  reason: z.string().nullable().describe("Why it is on hold, pausing, parked or cancelled."),
  failures: z.number().describe("Failures and lost leases since it was last resumed."),
  stuck: z.boolean().describe("A critical that has failed as often as would park a routine order."),
  unserviceable: z.boolean().describe("It waits, and no mechanic on the roster has its site, skills and band."),
  vehicleAway: z.boolean().describe("While its vehicle is away, a routine order is not claimed."),
  vehicleSite: z.string().nullable().describe("The site where its vehicle is known to be."),
  closedAt: time.nullable(),
  closedBy: z.string().nullable(),
  resolution: z.enum(RESOLUTIONS).nullable(),
  note: z.string().nullable().describe("The note given at completion."),
});

export type Order = z.output<typeof storedOrderSchema>;

export interface Claim {
  order: Order;
  token: string;
}

/** A claim, or as much of one as settling it needs. */
export interface ClaimRef {
  order: { orderId: string };
  token: string;
}

export interface Enqueued {
  /** The order that holds the report. After a merge, that is the earlier order. */
  orderId: string;
  outcome: "created" | "duplicate" | "raised" | "merged";
  state: State;
}

export interface Rejected {
  orderId: string | undefined;
  outcome: "rejected";
  error: BaylineError;
}

export type EnqueueResult = Enqueued | Rejected;

export interface RetuneResult {
  /** The ids of the orders that are now in the band asked for. */
  retuned: string[];
  skipped: { orderId: string; reason: "unknown" | "closed" | "out-of-service" }[];
}

export interface Completion {
  order: Order;
  /** Up to 20 of the vehicle's other open orders, criticals first. An empty list does not mean that it may drive. */
  stillOpen: Order[];
  stillOpenCount: number;
}
