import { cancelOptionsSchema, causeSchema, type Order, remarkSchema } from "@bayline/core";
import type { z } from "zod";
import type { Producer } from "./producer.ts";

type PlainMethod = {
  [Name in keyof Producer]: Producer[Name] extends (orderId: string, options: never) => Promise<Order> ? Name : never;
}[keyof Producer];

/** A verb that takes an order's id and a few options, and gives the order back. */
export interface PlainVerb {
  /** The `Producer` method, the last part of the route, and the command. */
  name: PlainMethod;
  summary: string;
  /** Each is a field of the route's body and an option of the command: a text, or true or false. */
  options: z.ZodObject;
  /** What the command says before the order, once it has succeeded. */
  done: string;
  /** What it says instead, before the id and then the order, when the id is that of a merged report. */
  doneToReport?: string;
  /** The rest of a command line, for `--help`. */
  example: string;
}

/** `POST /v1/orders/{id}/NAME` and `bayline NAME ID` are both made from a verb's row here. */
export const PLAIN_VERBS: readonly PlainVerb[] = [
  {
    name: "resume",
    summary: "end a hold, a pause, parking or a notBefore",
    options: causeSchema,
    done: "Resumed",
    example: 'RO-1 --reason "Parts arrived"',
  },
  {
    name: "cancel",
    summary: "close an order that will not be done, or withdraw a merged report",
    options: cancelOptionsSchema,
    done: "Cancelled",
    doneToReport: "Withdrew report",
    example: 'RO-2 --reason "Vehicle sold"',
  },
  {
    name: "reopen",
    summary: "open a closed order again, with its old age",
    options: causeSchema,
    done: "Reopened",
    example: 'RO-2 --reason "Closed by mistake"',
  },
  {
    name: "note",
    summary: "add a note to an order's history",
    options: causeSchema.pick({ by: true }).extend({ note: remarkSchema.describe("The note.") }),
    done: "Added a note to",
    example: 'RO-1 "Hose ordered, due on Friday"',
  },
];

/** The method checks the options itself. */
export function applyVerb(producer: Producer, { name }: PlainVerb, orderId: string, options: object): Promise<Order> {
  return producer[name](orderId, options as never);
}
