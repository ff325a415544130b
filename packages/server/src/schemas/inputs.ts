import { boundedList, causeSchema, nameSchema, reasonedSchema } from "@bayline/core";
import { z } from "zod";

/** No body has `by`: events record the token's name. */
export const BY = { by: true } as const;

export const mayGiveReasonSchema = causeSchema.omit(BY);
export const mustGiveReasonSchema = reasonedSchema.omit(BY);

export const siteQuerySchema = z.strictObject({
  site: boundedList(z.array(nameSchema), 64)
    .optional()
    .describe("Only what these sites may take. Default: all that the token may see."),
});
