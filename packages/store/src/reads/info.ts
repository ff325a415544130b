import { type Policy, policySchema, toIso } from "@bayline/core";
import { z } from "zod";
import type { CallOptions } from "../connection/link.ts";
import infoScript from "../lua/scripts/info.lua";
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
  };
  const { timeAndPolicy, exists, manual, sweptAt, lastEventId, migratedAfter } = (
    await store.read<Result>(infoScript, {}, options)
  ).result;
  store.clock = manual ? "manual" : "server";
  return {
    exists,
    clock: store.clock,
    now: toIso(timeAndPolicy.now),
    clockBehindMs: timeAndPolicy.now - timeAndPolicy.rawTime,
    sweptAt: sweptAt === undefined ? null : toIso(sweptAt),
    lastEventId,
    migratedAfter: migratedAfter ?? null,
    policy: timeAndPolicy.policy,
  };
}
