// Why a report's figures may be short.
import { counted, DEFAULT_POLICY, type Policy, type QueueEvent } from "@bayline/core";
import type { Archive } from "@bayline/store";
import { Temporal } from "temporal-polyfill";
import type { Period } from "./period.ts";

/** The latest closing time that retention can have reached. A policy that kept less may have been lengthened since. */
function retentionReach(changes: readonly QueueEvent[], now: number): number {
  const policies: Policy[] = [DEFAULT_POLICY, ...changes.map(({ policy }) => JSON.parse(policy as string))];
  const ends = [...changes.map(({ at }) => Date.parse(at)), now];
  return policies.reduce((reach, { retentionMs }, index) => Math.max(reach, (ends[index] as number) - retentionMs), 0);
}

/** A time up to which closed orders may have been deleted, if any has been. Retention takes the oldest first. */
export function deletedUpTo({ deleted, oldestClosedAt, policyChanges }: Archive, now: number): number | undefined {
  if (deleted === 0) return undefined;
  return Math.min(oldestClosedAt ?? now, retentionReach(policyChanges, now));
}

export function noticesFor(
  { current, previous }: { current: Period; previous: Period },
  unknownSites: readonly string[],
  deletedTo: number | undefined,
  dateOnlyClosings: number,
  timezone: string,
): string[] {
  function local(time: number): string {
    const wall = Temporal.Instant.fromEpochMilliseconds(time).toZonedDateTimeISO(timezone).toPlainDateTime();
    return wall.toString({ smallestUnit: "minute" }).replace("T", " ");
  }
  const notices = unknownSites.map(
    (site) => `No order in either period has the site "${site}", and no mechanic does. Check its spelling.`,
  );
  if (deletedTo !== undefined && deletedTo >= previous.start) {
    const which = deletedTo >= current.start ? "this period and the one before" : "the period before";
    notices.push(
      `Retention has cut into ${which}: orders that closed up to ${local(deletedTo)} may have been deleted, and no figure counts those.`,
    );
  }
  if (dateOnlyClosings > 0) {
    const dates = counted(dateOnlyClosings, "closing date");
    notices.push(`The hours out of service rest on ${dates} with no time of day, so each may be off by up to a day.`);
  }
  if (current.end < current.before) notices.push(`The period is not over: its figures run to ${local(current.end)}.`);
  return notices;
}
