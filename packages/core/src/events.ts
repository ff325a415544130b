import { z } from "zod";
import { eventFieldsSchema, eventTime } from "./event-fields.ts";
import { EVENT_TYPES } from "./words/events.ts";

export const eventSchema = z.object({
  id: z.string().describe("Its id in the stream, from which events can be read on."),
  at: eventTime,
  type: z.enum(EVENT_TYPES),
  ...eventFieldsSchema.shape,
});

/** One change. The fields from `band` to `partDone`, and `until`, are the order's after it. A field that does not apply is absent. */
export type QueueEvent = z.output<typeof eventSchema>;

/** The sites that an event concerned when it happened. None means all. */
export function sitesOfEvent({ site, sites }: QueueEvent): string[] {
  return site === undefined ? (sites ?? []) : [site];
}

/** Whether a process or a mechanic got the order in this event. */
export function isTaking({ type }: QueueEvent): boolean {
  return type === "claimed" || type === "assigned";
}

/** Negative when event id `one` is earlier than `other`. */
export function compareEventIds(one: string, other: string): number {
  const [oneTime = 0, oneCount = 0] = one.split("-").map(Number);
  const [otherTime = 0, otherCount = 0] = other.split("-").map(Number);
  return oneTime - otherTime || oneCount - otherCount;
}
