export {
  Producer,
  type ProducerOptions,
  type Retuning,
  retuningSchema,
  type Whereabouts,
  whereaboutsSchema,
} from "./producer.ts";
export type { Differing, Planned } from "./sync/plan.ts";
export { reportOf } from "./sync/raise-only.ts";
export { Repeats } from "./sync/repeats.ts";
export type { Absent } from "./sync/row.ts";
export type { Entry } from "./sync/sort-rows.ts";
export { syncEntries } from "./sync/sync.ts";
export { applyVerb, PLAIN_VERBS, type PlainVerb } from "./verbs.ts";
