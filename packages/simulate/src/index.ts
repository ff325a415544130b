export * from "./browser.ts";
export { readLiveFleet } from "./from-queue.ts";
export { questionSchema, whatIf } from "./live.ts";
export type { Arrival, Reserve, SimulateOptions } from "./options.ts";
export { htmlReport } from "./page/page.ts";
export { SAMPLE_ASSUMPTION, sampleArrivals } from "./sample.ts";
export { whatIfSchema } from "./schema.ts";
export { type Simulation, simulate } from "./simulate.ts";
