import { BANDS, formatDuration, LANES, type Lane, type Order, type Policy, risesOf } from "@bayline/core";
import type { Query } from "./data/api.ts";
import type { Snapshot } from "./data/snapshot.ts";
import { capital } from "./words.ts";

/** A set of orders that the drawer can list. Its address is `?list=ID`. */
export interface Listing {
  id: string;
  name: string;
  about: string;
  /** What to ask the server for, or how to pick them from what the board already has. */
  source: Query[] | ((snapshot: Snapshot) => Order[]);
}

/** Something that may need a person. */
export interface Concern extends Listing {
  tone: "alarm" | "warning" | "plain";
  /** Its count is shown even at 0. The others take no room until there is something to see. */
  always?: true;
  /** Undefined hides it. */
  count(snapshot: Snapshot): number | undefined;
}

function leftByOffDuty({ mechanics }: Snapshot): Order[] {
  return mechanics.flatMap(({ jobs }) => jobs.filter((job) => job.mechanicOffDuty));
}

export const CONCERNS: readonly Concern[] = [
  {
    id: "criticals-waiting",
    name: "Criticals waiting",
    tone: "alarm",
    always: true,
    about: "Nobody has these yet.",
    count: ({ stats }) => stats.bands.critical.waiting,
    source: [{ lane: "critical" }],
  },
  {
    id: "out-of-service",
    name: "Out of service",
    tone: "alarm",
    always: true,
    about: "The count is of vehicles, and these are their out-of-service orders. Closing one does not clear the hold.",
    count: ({ vehiclesOut }) => vehiclesOut,
    source: [{ only: "out-of-service" }],
  },
  {
    id: "out-of-service-orders",
    name: "Out-of-service orders",
    tone: "alarm",
    about: "Open orders for out-of-service defects. Closing one does not clear the vehicle's hold.",
    count: ({ stats, vehiclesOut }) => (vehiclesOut === undefined ? stats.outOfService : undefined),
    source: [{ only: "out-of-service" }],
  },
  {
    id: "criticals-on-hold",
    name: "Criticals on hold",
    tone: "alarm",
    about: "On hold, not yet due, or pausing after a failure.",
    count: ({ stats }) => stats.bands.critical.deferred,
    source: [{ state: "deferred", band: "critical" }],
  },
  {
    id: "criticals-in-hand",
    name: "Criticals in hand",
    tone: "plain",
    about: "A mechanic has these, or a program is handing them out.",
    count: ({ stats }) => stats.bands.critical.assigned + stats.bands.critical.claimed,
    source: [
      { state: "assigned", band: "critical" },
      { state: "claimed", band: "critical" },
    ],
  },
  {
    id: "not-started",
    name: "Not started",
    tone: "alarm",
    about: "Criticals that a mechanic was given half an hour ago or more, and has not started. Is that person here?",
    count: ({ stats }) => stats.startOverdue,
    source: [{ only: "start-overdue" }],
  },
  {
    id: "stuck",
    name: "Stuck",
    tone: "alarm",
    about: "Criticals that a program keeps failing to hand out. They go on being offered, and you can assign them.",
    count: ({ stats }) => stats.stuck,
    source: [{ only: "stuck" }],
  },
  {
    id: "overdue",
    name: "Overdue",
    tone: "warning",
    always: true,
    about: "Open past their deadlines, the longest overdue first.",
    count: ({ stats }) => stats.breached,
    source: [{ only: "breached" }],
  },
  {
    id: "nobody-can-take",
    name: "Nobody can take",
    tone: "warning",
    about: "No mechanic on the roster has the site and skills for these. Look for a misspelt site or skill.",
    count: ({ stats }) => stats.unserviceable,
    source: [{ only: "unserviceable" }],
  },
  {
    id: "truck-elsewhere",
    name: "Truck elsewhere",
    tone: "warning",
    about:
      "Orders kept waiting 3 days because their truck is at another site, and jobs on a truck that two sites have. Record where each truck is.",
    count: ({ elsewhere }) => elsewhere.length,
    source: [{ only: "truck-elsewhere" }],
  },
  {
    id: "parked",
    name: "Parked",
    tone: "warning",
    about: "A program kept failing to hand these out. They stay out of the lanes until someone resumes them.",
    count: ({ stats }) => stats.parked,
    source: [{ state: "parked" }],
  },
  {
    id: "left-mid-job",
    name: "Left mid-job",
    tone: "warning",
    about: "Work began, and the mechanic then went off duty. Reassign or put back what cannot wait.",
    count: (snapshot) => leftByOffDuty(snapshot).length,
    source: leftByOffDuty,
  },
  {
    id: "on-hold",
    name: "On hold",
    tone: "plain",
    always: true,
    about: "On hold, not yet due, or pausing after a failure. They keep aging.",
    count: ({ stats }) => stats.deferred,
    source: [{ state: "deferred" }],
  },
];

/** The orders of the row beneath the counts, which no lane would show at its head. */
export function casesIn(snapshot: Snapshot): Order[] {
  return [...snapshot.interruptions.map(({ critical }) => critical), ...snapshot.criticals, ...leftByOffDuty(snapshot)];
}

export const CASES: Listing = {
  id: "needs-a-person",
  name: "Needs a person",
  about: "Criticals that need a swap, are on hold or are in hand, and jobs left mid-way. Each count opens a full list.",
  source: casesIn,
};

export const CLOSED: Listing = {
  id: "closed",
  name: "Closed orders",
  about: "Completed and cancelled orders, the latest first.",
  source: [{ state: "closed" }],
};

/** What the lane holds under today's policy, such as "New majors, and minors after 5d". */
function contentsOf(lane: Lane, policy: Policy): string {
  if (lane === "critical") return "Always first";
  const parts = BANDS.flatMap((band) => {
    const rise = risesOf(band, policy).find((step) => step.lane === lane);
    if (rise) return [`${band}s after ${formatDuration(rise.age)}`];
    return band === lane ? [`new ${band}s`] : [];
  });
  const byAge = capital(parts.join(", and "));
  return lane === "escalated" ? `${byAge}. Near hard deadlines and part-done work lead.` : byAge;
}

export function laneListing(lane: Lane, policy: Policy): Listing {
  return { id: `${lane}-lane`, name: `${capital(lane)} lane`, about: contentsOf(lane, policy), source: [{ lane }] };
}

export function findListing(id: string, policy: Policy): Listing | undefined {
  return [...CONCERNS, CASES, CLOSED, ...LANES.map((lane) => laneListing(lane, policy))].find((one) => one.id === id);
}
