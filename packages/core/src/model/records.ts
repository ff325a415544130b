// What the model of the floor keeps. The records refer to each other, so they are declared together. Times are epoch milliseconds.
import type { Band } from "../bands.ts";
import type { Calendar, Spell } from "../calendar.ts";
import type { Front, Lane } from "../lanes.ts";
import type { MechanicTerms } from "../roster.ts";
import type { Heap, HeapEntry } from "./heap.ts";

/** A shop. The orders that name none have a site of their own, whose crew is everybody. */
export interface Site {
  name: string;
  crew: FloorMechanic[];
  /** Those who are on duty and have room. */
  free: Set<FloorMechanic>;
  /** The orders that wait for it. No group is empty. */
  groups: Map<string, Group>;
  /** How many of those on duty have each skill. */
  supply: Map<string, number>;
}

/** What decides who takes an order, and when. */
export interface OrderTerms {
  band: Band;
  /** None means any. */
  sites: readonly Site[];
  /** As `nameKey` gives them, sorted. */
  skills: readonly string[];
  agesFrom: number;
  deadline: number;
  hardDeadline: boolean;
  /** It is not given out before then. */
  dueAt: number;
}

export interface FloorOrder {
  orderId: string;
  sequence: number;
  vehicle: FloorVehicle;
  terms: OrderTerms;
  estimatedMinutes: number | null;
  /** As the queue counts them: whole minutes, added when it leaves a mechanic. */
  workedMinutes: number;
  partDone: boolean;
  leftMs: number;
  /** The job of the mechanic who has it, or who completed it. */
  job: Job | undefined;
  firstStartedAt: number | undefined;
  completedAt: number | undefined;
  /** While it is in line: who may take it, and the groups that it is in for that. */
  access: Access | undefined;
  filings: Filing[];
  /** These three are as of `rankedAsOf`. `rank` is its lane and `rankedAt` as one number, as in search.lua. */
  lane: Lane;
  front: Front | null;
  rank: number;
  rankedAsOf: number;
}

/** Who may take a waiting order, given where its vehicle is. */
export interface Access {
  /** None means any. */
  sites: readonly Site[];
  /** `finishing` may go ahead of its turn, since its truck is in. `absent` must wait until its truck is called in. */
  mark: "finishing" | "in-turn" | "absent";
  /** For a critical that others may take too, the site that has its vehicle. */
  keptAt?: Site | undefined;
}

export interface Group extends Omit<Access, "sites"> {
  key: string;
  site: Site;
  band: Band;
  skills: readonly string[];
  orders: Heap<FloorOrder>;
}

export interface Filing {
  group: Group;
  entry: HeapEntry<FloorOrder>;
}

/** What a person has said of a mechanic's duty, and what they have worked of the present spell. */
export interface Duty {
  /** They are on duty until then, and after that off duty until `offUntil`. */
  onUntil: number;
  offUntil: number;
  /** Whether one who has no shift is on duty after both. */
  staysOn: boolean;
  workedMs: number;
  workedFrom: number;
}

export interface FloorMechanic {
  key: string;
  terms: MechanicTerms;
  site: Site;
  skills: ReadonlySet<string>;
  bands: readonly Band[];
  calendar: Calendar;
  duty: Duty;
  /** The one that is under way, or else the next. */
  spell: Spell;
  onDuty: boolean;
  workedMs: number;
  workedFrom: number;
  /** They work on one at a time, the first. */
  jobs: Job[];
  /**
   * When they last began or resumed that job. The time since is not yet in its `spentMs`. Undefined while they are not at
   * it.
   */
  workingSince: number | undefined;
}

/** One mechanic's time with one order. */
export interface Job {
  order: FloorOrder;
  mechanic: FloorMechanic;
  givenAt: number;
  /** The truck had to be brought in for it. */
  isNewVisit: boolean;
  /** The work that was left when it was given, or when the play began. */
  workMs: number;
  startedAt: number | undefined;
  spentMs: number;
  endedAt: number | undefined;
}

/** A site that has a job on the vehicle, or has just had one. */
export interface Stay {
  site: Site;
  since: number;
  jobs: number;
  /** When the last job left its mechanic. */
  leftAt: number;
  /** The minutes of work that have gone ahead of their turn because the vehicle was there. */
  outOfTurn: number;
  /** The vehicle is known to have left. */
  gone: boolean;
}

export interface Place {
  /** What a person last said. */
  recorded: Site | "away" | undefined;
  awayUntil: number;
  /** Since when a recorded arrival has kept another site waiting, with no work on the vehicle where it is. */
  idleSince?: number | undefined;
  /** In order of arrival. */
  stays: Stay[];
}

export interface FloorVehicle {
  name: string;
  place: Place;
  /** Somebody records where it is, so its arrivals must be recorded too. */
  isTracked: boolean;
  waiting: Set<FloorOrder>;
  /** Its part-done orders that no mechanic has, whether they wait or are on hold. */
  unfinished: Set<FloorOrder>;
  /** These three are as of its last `catchUp`. It is at a `site` by a recorded arrival or a `visit`. */
  site: Site | undefined;
  visit: Stay | undefined;
  /** A visit that lasted too long, and has had to end so that another site can have the vehicle. */
  yielded: Stay | undefined;
}
