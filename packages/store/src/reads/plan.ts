import {
  DAY,
  Pace,
  PLAN_OVERRUN_MS,
  type Plan,
  type PlanOptions,
  PlanWriter,
  parse,
  planOptionsSchema,
  playUntil,
} from "@bayline/core";
import type { Store } from "../store.ts";
import { FloorReader } from "./floor.ts";

/** Sites share trucks and orders, so the whole fleet is played, whichever sites are shown. */
export async function readPlan(store: Store, options: PlanOptions = {}, signal?: AbortSignal): Promise<Plan> {
  const { days, sites } = parse(planOptionsSchema, options, "the options");
  const pace = new Pace(signal);
  const reader = await FloorReader.open(store, pace);
  const period = { from: reader.now, to: reader.now + days * DAY };
  const played = await reader.play({ until: period.to + PLAN_OVERRUN_MS }, async (restored) => {
    await playUntil(restored.floor, period.to, pace);
    return restored;
  });
  return new PlanWriter(played, period, sites, pace).write();
}
