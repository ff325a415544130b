import { z } from "zod";
import type { Floor } from "../model/floor.ts";
import { DEFAULT_JOB_MINUTES } from "../model/order.ts";
import type { Pace } from "../model/pace.ts";
import type { FloorOrder } from "../model/records.ts";
import type { Order } from "../order.ts";
import { demandsOf, type Mechanic, matcherFor, siteOfVehicle, waitsForVehicle } from "../roster.ts";
import { toIso } from "../time.ts";

export const expectedStartSchema = z.object({ at: z.iso.datetime().nullable(), reason: z.string() });

/** When work should begin and on what that rests, or why it can't be said. */
export type ExpectedStart = z.output<typeof expectedStartSchema>;

/** Why a waiting order can't be given out while its vehicle is where it is, if that is so. */
function vehicleObstacleTo(order: Order): string | undefined {
  const { vehicleAwayUntil: back } = order;
  if (waitsForVehicle(order)) return `its vehicle is away${back === null ? "" : ` until ${back}`}`;
  if (order.elsewhereSince !== null) return `its vehicle is in the shop at ${siteOfVehicle(order)}`;
  return order.vehicleDueElsewhere ? "another site has the next turn for its vehicle" : undefined;
}

/** Why no start can be expected for the order, if that is so whatever is ahead of it. */
export function obstacleTo(order: Order, roster: readonly Mechanic[]): string | undefined {
  if (order.state === "deferred") {
    return order.deferredUntil === null
      ? "it is on hold with no end date"
      : `it is deferred until ${order.deferredUntil}`;
  }
  if (order.state === "parked") return "it is parked until someone resumes it";
  if (order.state !== "waiting") return `it is already ${order.state}`;
  const ofVehicle = vehicleObstacleTo(order);
  if (ofVehicle) return ofVehicle;
  if (roster.length === 0) return "the roster is empty";
  const takers = matcherFor(roster)(demandsOf(order));
  if (takers.length === 0) return "nobody on the roster has its site, skills and band";
  return takers.some(({ onDuty, offUntil }) => onDuty || offUntil)
    ? undefined
    : "everyone who could take it is off duty";
}

/** Plays the floor on until someone starts an order that has no obstacle, however far off that is. */
export async function playToStart(floor: Floor, order: FloorOrder | undefined, pace: Pace): Promise<ExpectedStart> {
  if (order === undefined) return { at: null, reason: "it has just been closed" };
  await floor.playWhile(() => order.firstStartedAt === undefined, pace);
  if (order.firstStartedAt === undefined) {
    return { at: null, reason: "nobody who could take it is on duty for long enough" };
  }
  return {
    at: toIso(order.firstStartedAt),
    reason: `if the mechanics work their hours on duty without a break, nothing new passes it, and a job with no estimate takes ${DEFAULT_JOB_MINUTES / 60} hours`,
  };
}
