import { Temporal } from "temporal-polyfill";
import { z } from "zod";
import { LATEST_TIME } from "./time.ts";

export function isZone(name: string): boolean {
  try {
    new Temporal.ZonedDateTime(0n, name);
    return true;
  } catch {
    return false;
  }
}

const ZONE = 'must be a time zone, such as "America/Chicago"';
export const zoneSchema: z.ZodString = z.string(ZONE).trim().refine(isZone, ZONE);

export function machineZone(): string {
  return Temporal.Now.timeZoneId();
}

export function isStartOfDay(time: number, zone: string): boolean {
  return Temporal.Instant.fromEpochMilliseconds(time).toZonedDateTimeISO(zone).startOfDay().epochMilliseconds === time;
}

/** From `wall` on, a zone's clocks are `offset` ahead of UTC. A wall time is the epoch time that it would be in UTC. */
export interface ClockChange {
  wall: number;
  offset: number;
}

/**
 * Every change of a zone's clocks from 1970 to the last time that a queue can hold. A wall time that a change skips or
 * repeats keeps the offset from before it, as in `Calendar`.
 */
export function clockChangesOf(zone: string): ClockChange[] {
  let at: Temporal.ZonedDateTime | null = new Temporal.ZonedDateTime(0n, zone);
  const changes: ClockChange[] = [];
  for (; at !== null && at.epochMilliseconds <= LATEST_TIME; at = at.getTimeZoneTransition("next")) {
    const offset = at.offsetNanoseconds / 1e6;
    const before = changes.at(-1);
    changes.push({ wall: before ? at.epochMilliseconds + Math.max(before.offset, offset) : 0, offset });
  }
  return changes;
}
