export type { BandFigures, Run } from "./figures.ts";
export { readLiveFleet } from "./from-queue.ts";
export type { Arrival, Reserve, SimulateOptions } from "./options.ts";
export { htmlReport } from "./page/page.ts";
export { SAMPLE_ASSUMPTION, sampleArrivals } from "./sample.ts";
export { type Simulation, simulate } from "./simulate.ts";
export { ABOUT_BRACKETS, whyNoneIsEnough } from "./staffing/words.ts";
export * from "./tables.ts";
