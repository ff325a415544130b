import type { Plan, PlanOptions } from "@bayline/core";
import { type Queue, storeOf } from "./queue.ts";
import { readPlan } from "./reads/plan.ts";

/** Plays the open orders forward from now, with the roster and the policy. It only reads. */
export async function plan(queue: Queue, options: PlanOptions = {}): Promise<Plan> {
  return readPlan(storeOf(queue), options);
}
