// What the HTTP service keeps in Redis, and the reads that only it needs.
export { readOrders } from "../reads/orders.ts";
export { readRoster } from "../reads/roster.ts";
export { isOpenTo } from "../reads/tallies.ts";
export * from "./counters.ts";
export * from "./sessions.ts";
export * from "./tokens.ts";
export * from "./trends.ts";
export * from "./vehicle-search.ts";
export * from "./webhooks.ts";
