import { type Order, ordersSchema, ValidationError } from "@bayline/core";
import { z } from "zod";

export const pageSchema = z.object({
  orders: ordersSchema,
  next: z.string().nullable().describe("Pass it as `after`, with the same filters, to read on. Null on the last page."),
});

export interface Page<Data = unknown> extends z.output<typeof pageSchema> {
  orders: Order<Data>[];
}

export function decodeCursor(after: string | undefined, form: RegExp): string | undefined {
  const cursor = after === undefined ? undefined : Buffer.from(after, "base64url").toString();
  if (cursor === undefined || form.test(cursor)) return cursor;
  throw new ValidationError("after must be the `next` of an earlier page of the same list", { field: "after" });
}

export function encodeCursor(cursor: string | undefined): string | null {
  return cursor === undefined ? null : Buffer.from(cursor).toString("base64url");
}
