// Why a hard deadline will be missed.

import { NEVER } from "../model/agenda.ts";
import type { Floor } from "../model/floor.ts";
import { hasSkills, mayTake, spellFrom } from "../model/mechanic.ts";
import { isCritical, isFor } from "../model/order.ts";
import type { FloorMechanic, FloorOrder } from "../model/records.ts";
import type { Order } from "../order.ts";
import { formatDuration } from "../time.ts";
import type { Restored } from "./snapshot.ts";

function dutyBetween(mechanic: FloorMechanic, from: number, to: number): number {
  let total = 0;
  for (let time = from; time < to; ) {
    const { opens, closes } = spellFrom(mechanic, time);
    total += Math.max(0, Math.min(to, closes) - Math.max(time, opens));
    time = closes;
  }
  return total;
}

/** Such as "until 2h before its deadline", which needs no time zone. */
function until(time: number, deadline: number): string {
  return time < deadline
    ? `until ${formatDuration(deadline - time)} before its deadline`
    : "until its deadline has passed";
}

function deferralOf({ state, deferredFor }: Order, dueAt: number, deadline: number): string {
  if (state === "parked") return "it is parked until someone resumes it";
  if (dueAt === NEVER) return "it is on hold with no end date";
  return `${deferredFor === "not-due" ? "it is not due" : "it is on hold"} ${until(dueAt, deadline)}`;
}

/** When the last job ends that another site begins on its vehicle before its deadline. */
function busyElsewhereUntil(order: FloorOrder, { jobs }: Floor): number {
  return jobs
    .filter((job) => job.order.vehicle === order.vehicle && job.givenAt < order.terms.deadline)
    .filter(({ mechanic }) => !isFor(order, mechanic.site))
    .reduce((latest, { endedAt = NEVER }) => Math.max(latest, endedAt), 0);
}

/** Undefined if it will be met, or if that depends on people or processes that the roster does not know. */
export function whyMissed(
  { modelled, order, vehicle, leftMs }: Restored,
  floor: Floor,
  now: number,
): string | undefined {
  const { terms, completedAt = NEVER } = modelled;
  const { deadline, dueAt } = terms;
  if (deadline <= now) return "its deadline has passed";
  const isTaken = order.state === "claimed" || order.state === "assigned";
  if (completedAt < deadline || (isTaken && dueAt === NEVER)) return undefined;
  if (dueAt >= deadline) return deferralOf(order, dueAt, deadline);
  const backAt = isCritical(modelled) || isTaken ? 0 : (vehicle.awayUntil ?? 0);
  const away = `its vehicle is away ${until(backAt, deadline)}`;
  if (backAt >= deadline) return away;
  if (floor.mechanics.length === 0) return undefined;

  const near = floor.mechanics.filter(({ site }) => isFor(modelled, site));
  const able = near.filter((mechanic) => mayTake(mechanic, terms));
  if (near.length === 0) return "nobody on the roster works at its site";
  if (able.length === 0 && !isTaken) {
    const where = terms.sites.length === 0 ? "on the roster" : "at its site";
    return near.some((mechanic) => hasSkills(mechanic, terms.skills))
      ? "everyone who could take it is reserved for other bands"
      : `nobody ${where} has the ${order.skills.length > 1 ? "skills" : "skill"} ${order.skills.join(" and ")}`;
  }
  const hasHoursFrom = (time: number): boolean => able.some((one) => dutyBetween(one, time, deadline) > leftMs);
  if (!hasHoursFrom(now))
    return `nobody who could take it has ${formatDuration(leftMs)} of working hours left before then`;
  if (!hasHoursFrom(Math.max(now, dueAt))) return deferralOf(order, dueAt, deadline);
  if (!hasHoursFrom(Math.max(now, backAt))) return away;
  const freeAt = isCritical(modelled) ? 0 : busyElsewhereUntil(modelled, floor);
  if (!hasHoursFrom(Math.max(now, freeAt))) return `another site has its vehicle ${until(freeAt, deadline)}`;
  return "other work takes up the hours that are left";
}
