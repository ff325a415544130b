import { BANDS, formatDuration, LANES, type Lane, type Order, type Policy, risesOf } from "@bayline/core";
import type { AttentionKind, AttentionTotal } from "@bayline/store";
import type { Query } from "./data/api.ts";
import type { Snapshot } from "./data/snapshot.ts";
import { capital } from "./words.ts";

/** A set of orders that the drawer can list. Its address is `?list=ID`. */
export interface Listing {
  id: string;
  name: string;
  about: string;
  /** What to ask the server for, how to pick them from what the board already has, or a kind of item to show in words. */
  source: Query[] | ((snapshot: Snapshot) => Order[]) | AttentionKind;
}

/** A count at the top of the board. */
export interface Concern extends Listing {
  tone: "alarm" | "warning" | "plain";
  /** Its count is shown even at 0. The others take no room until there is something to see. */
  always?: true;
  /** There are more than its count. */
  isPartial?: boolean;
  /** Undefined hides it. */
  count(snapshot: Snapshot): number | undefined;
}

function leftByOffDuty({ attention, mechanics }: Snapshot): Order[] {
  const ids = new Set(attention.items.flatMap(({ kind, orderId }) => (kind === "mechanic-off-duty" ? orderId : [])));
  return mechanics.flatMap(({ jobs }) => jobs.filter(({ orderId }) => ids.has(orderId)));
}

const CRITICALS: readonly Concern[] = [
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
];

const FURTHER_COUNTS: readonly Concern[] = [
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
    id: "overdue",
    name: "Overdue",
    tone: "warning",
    always: true,
    about: "Open past their deadlines, the longest overdue first.",
    count: ({ stats }) => stats.breached,
    source: [{ only: "breached" }],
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

function concernOf({ kind, label, advice, isUrgent, total, isPartial, list }: AttentionTotal): Concern {
  const orders = list && [{ only: list.only, state: list.state, band: list.bands?.[0] }];
  return {
    id: kind,
    name: label,
    about: advice,
    tone: isUrgent ? "alarm" : "warning",
    isPartial,
    count: () => total,
    source: orders ?? (kind === "mechanic-off-duty" ? leftByOffDuty : kind),
  };
}

/** Each kind of what needs a person, among the counts that a foreman also keeps an eye on. */
export function concernsIn({ attention }: Snapshot): Concern[] {
  return [...CRITICALS, ...attention.kinds.map(concernOf), ...FURTHER_COUNTS];
}

/** The orders of the row beneath the counts, which no lane would show at its head. */
export function casesIn(snapshot: Snapshot): Order[] {
  return [...snapshot.interruptions.map(({ critical }) => critical), ...snapshot.criticals, ...leftByOffDuty(snapshot)];
}

export const CASES: Listing = {
  id: "needs-a-person",
  name: "Needs a person",
  about: "Criticals that need a swap, are on hold or are in hand, and jobs left mid-way.",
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
  return lane === "escalated" ? `${byAge}. Hard deadlines and part-done work can go first.` : byAge;
}

export function laneListing(lane: Lane, policy: Policy): Listing {
  return { id: `${lane}-lane`, name: `${capital(lane)} lane`, about: contentsOf(lane, policy), source: [{ lane }] };
}

export function findListing(id: string, snapshot: Snapshot): Listing | undefined {
  const lanes = LANES.map((lane) => laneListing(lane, snapshot.policy));
  return [...concernsIn(snapshot), CASES, CLOSED, ...lanes].find((one) => one.id === id);
}
