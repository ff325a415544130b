import { z } from "zod";
import { eventSchema } from "./events.ts";
import { storedOrderSchema } from "./order.ts";

const jobChangeSchema = z.object({
  event: eventSchema,
  lost: z.boolean().describe("It took the job out of their hands."),
});
export type JobChange = z.output<typeof jobChangeSchema>;

/** What a mechanic needs to know, beside the jobs that they have. */
export const newsSchema = z.object({
  changes: z
    .array(jobChangeSchema)
    .describe("What others, or a shift's end, have done to their jobs, and they have not yet seen. Newest first."),
  remarks: z
    .array(eventSchema)
    .describe("The notes on the jobs in hand, why any was given out of turn, and a hold that its getting worse ended."),
  held: z.array(storedOrderSchema).describe("Their jobs that were put on hold, and still are."),
  completable: z
    .array(z.object({ order: storedOrderSchema, until: z.iso.datetime() }))
    .describe("Jobs that went back at their shift's end, which they may still complete."),
});
export type News = z.output<typeof newsSchema>;
