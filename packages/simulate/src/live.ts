// The what-if that the HTTP API offers: a live queue's last days, with more or fewer mechanics.
import { boundedList, DAY, nameSchema, parse, ValidationError, wholeNumber } from "@bayline/core";
import type { Queue } from "@bayline/store";
import { z } from "zod";
import { readLiveFleet } from "./from-queue.ts";
import type { WhatIf } from "./schema.ts";
import { simulate } from "./simulate.ts";

/** A service has other calls to answer. The command has no such limit. */
const MOST_ORDERS = 50_000;

const names = boundedList(z.array(nameSchema), 64).default([]);

export const questionSchema = z.strictObject({
  days: wholeNumber(1, 3660)
    .default(90)
    .describe("Replays the orders reported in this many days before now. Default: 90."),
  add: names.describe("A site for each mechanic to add."),
  remove: names.describe("Mechanics to take away, each by name or by site."),
  staffFor: wholeNumber(2, 100)
    .optional()
    .describe("Also find each site's fewest mechanics with whom this percentage of every band meets its deadline."),
  sites: boundedList(z.array(nameSchema), 64).optional(),
});

function nameOf(add: readonly string[], remove: readonly string[]): string {
  const changes = [...add.map((site) => `+1 ${site}`), ...remove.map((who) => `−1 ${who}`)];
  return changes.join(", ").slice(0, 128);
}

export async function whatIf(
  queue: Queue,
  question: z.input<typeof questionSchema>,
  signal?: AbortSignal,
): Promise<WhatIf> {
  const { days, add, remove, staffFor, sites } = parse(questionSchema, question, "the question");
  const since = Math.max(0, Date.parse((await queue.info()).now) - days * DAY);
  const { arrivals, policy, roster, caveat, ...live } = await readLiveFleet(queue, {
    since,
    withRoster: true,
    most: MOST_ORDERS,
    sites,
    signal,
  });
  if (roster === undefined)
    throw new ValidationError("there is no roster to replay the orders with: add its mechanics first");
  if (arrivals.length === 0) throw new ValidationError("no order was reported in those days", { field: "days" });
  const compare = add.length + remove.length > 0 ? [{ name: nameOf(add, remove), add, remove }] : [];
  const { runs, staffing, assumptions } = await simulate(
    arrivals,
    { queuePolicy: policy, roster, compare, staffFor },
    signal,
  );
  return { runs, staffing, caveat, assumptions: [...assumptions, ...live.assumptions] };
}
