import { DAY, MINUTE } from "./time.ts";

/** How long a visit goes on after its last job, unless the vehicle is recorded as gone. */
export const VISIT_LINGERS_MS = 30 * MINUTE;

/** The most work that goes out of turn in one visit, by its estimates, so that a truck with a long list can't hold up a shop. */
export const MOST_OUT_OF_TURN_MINUTES = 8 * 60;

/** How long one site may keep a truck from another. A visit then ends, and a wait behind a recorded arrival needs a person. */
export const LONGEST_VISIT_MS = 3 * DAY;

/** How long the truck is then kept for the other site. It outlasts a weekend, but a site that never takes its turn loses it. */
export const LONGEST_TURN_MS = 3 * DAY;

/**
 * How long a recorded arrival keeps another site's order waiting while nothing is done to the truck. A person is asked after
 * LONGEST_VISIT_MS. If nobody has answered by this time, its departure most likely went unrecorded.
 */
export const LONGEST_IDLE_ARRIVAL_MS = 7 * DAY;

/** The reason in the events of a job that went out of turn because its truck was in the shop. */
export const SAME_VISIT = "same-visit";
