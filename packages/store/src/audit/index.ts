export { CAUSES, type Cause as PassingCause, type Passing } from "./ahead.ts";
export { type Audit, audit } from "./audit.ts";
export type { LaneSpan } from "./lanes.ts";
export type { Period, Standing } from "./periods.ts";
export { type Selection, selectEvents, selectOrders } from "./select.ts";
