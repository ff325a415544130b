import { type Policy, policySchema, toIso } from "@bayline/core";
import { z } from "zod";
import type { CallOptions } from "../connection/link.ts";
import infoScript from "../lua/scripts/info.lua";
import { isoOrNull } from "../record.ts";
import type { TimeAndPolicy } from "../reply.ts";
import type { Store } from "../store.ts";

export const infoSchema = z.object({
  exists: z.boolean().describe("False for a queue that has never been written to."),
  clock: z.enum(["server", "manual"]),
  now: z.iso.datetime().describe("The time that ages use: the greatest that the queue has seen."),
  clockBehindMs: z
    .number()
    .describe("How far the clock has stepped back from `now`. Nothing ages until it has caught up, or is reset."),
  sweptAt: z.iso.datetime().nullable(),
  lastEventId: z.string(),
  migratedAfter: z
    .string()
    .nullable()
    .describe("On a queue that began in format 1, the id of its last event from then. Null on any other."),
  firstFormat: z.int().describe("The stored format in which the queue began."),
  deletedUpTo: z.iso
    .datetime()
    .nullable()
    .describe("Retention has deleted orders that closed up to this time. Null if it has deleted none."),
  eventsDeletedUpTo: z.iso.datetime().nullable().describe("The same for events, by when they were written."),
  policy: policySchema as z.ZodType<Policy>,
});
export type QueueInfo = z.output<typeof infoSchema>;

export async function readInfo(store: Store, options?: CallOptions): Promise<QueueInfo> {
  type Result = {
    timeAndPolicy: TimeAndPolicy;
    exists: boolean;
    manual: boolean;
    sweptAt?: number;
    lastEventId: string;
    migratedAfter?: string;
    firstFormat: number;
    deletedUpTo?: number;
    eventsDeletedUpTo?: number;
  };
  const {
    timeAndPolicy,
    exists,
    manual,
    sweptAt,
    lastEventId,
    migratedAfter,
    firstFormat,
    deletedUpTo,
    eventsDeletedUpTo,
  } = (await store.read<Result>(infoScript, {}, options)).result;
  store.clock = manual ? "manual" : "server";
  return {
    exists,
    clock: store.clock,
    now: toIso(timeAndPolicy.now),
    clockBehindMs: timeAndPolicy.now - timeAndPolicy.rawTime,
    sweptAt: isoOrNull(sweptAt),
    lastEventId,
    migratedAfter: migratedAfter ?? null,
    firstFormat,
    deletedUpTo: isoOrNull(deletedUpTo),
    eventsDeletedUpTo: isoOrNull(eventsDeletedUpTo),
    policy: timeAndPolicy.policy,
  };
}
