export {
  Assigner,
  type AssignerOptions,
  type NextOptions,
  nextSchema,
  type OverrideOptions,
  type Swap,
  type SwapOptions,
  swapSchema,
} from "./assigner.ts";
export { type ClaimOptions, claimOptionsSchema, Dispatcher, type DispatcherOptions } from "./dispatcher.ts";
export type { Decision, Handler, HandlerContext } from "./job.ts";
export { Roster } from "./roster.ts";
export { Worker, type WorkerOptions } from "./worker.ts";
