export { NEVER } from "./agenda.ts";
export { Floor } from "./floor.ts";
export { DEFAULT_JOB_MINUTES, newOrder } from "./order.ts";
export { Pace } from "./pace.ts";
export { PastVehicle } from "./past-vehicle.ts";
export type { Duty, FloorOrder, FloorVehicle, OrderTerms } from "./records.ts";
export { newVehicle } from "./vehicle.ts";
