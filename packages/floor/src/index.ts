export {
  Assigner,
  type AssignerEvents,
  type AssignerOptions,
  type NextOptions,
  nextSchema,
  type OverrideOptions,
  type Swap,
  type SwapOptions,
  swapSchema,
} from "./assigner.ts";
export { findDoubts, type Intent, intentSchema } from "./doubts.ts";
export { whyIdle } from "./idle.ts";
export type { RosterImport } from "./import.ts";
export { readNews } from "./news.ts";
export { Roster } from "./roster.ts";
export { readSites } from "./sites.ts";
