import { hash } from "node:crypto";
import {
  type Band,
  type Claim,
  type Front,
  isOpen,
  LANES,
  type Lane,
  MAX_FAILURES,
  type Order,
  type Rank,
  type Resolution,
  rankAtFront,
  rankOf,
  START_WITHIN_MS,
  type State,
  toIso,
} from "@bayline/core";
import { assembleOrder, type WorkedOut } from "./kept-fields.ts";
import { AWAY, FIELD, splitList } from "./names.ts";
import type { LiveFacts, Slice, TimeAndPolicy } from "./reply.ts";

/** The fields of a record, in the order that record.lua writes them. */
type Fields = [
  state: State,
  lastEvent: string,
  holder: string,
  token: string,
  time: string,
  timer: string,
  traits: string,
  lane: string,
  reportedAt: string,
  deadline: string,
  whereabouts: string,
  extras: string,
  vehicle: string,
  vehicleKey: string,
  sequence: string,
  ownDeadline: string,
];
type Traits = [band: Band, sites: string, siteKeys: string, skillKeys: string, outOfService: string, breached: string];

/** Those of a record's extras from which other fields are worked out. */
interface Extras {
  reportedBand?: Band;
  headStart?: number;
  agesFrom?: number;
  front?: Front;
  hardDeadline?: true;
  workedMinutes?: number;
  notBefore?: number;
  failures?: number;
  reports?: number;
  withdrawals?: number;
  keptReports?: number;
  mechanic?: string;
  takenAt?: string;
  assignedAt?: number;
  startedAt?: number;
  sameVisit?: boolean;
  markedAt?: number;
  partDone?: boolean;
  deferredFor?: Order["deferredFor"];
  reason?: string;
  setAsideAt?: number | undefined;
  resolution?: Resolution;
}

/** An order, with what only the store and its holder need. */
export interface Stored extends Claim {
  /** The state that Redis has it in, which trails `order.state` once a lease or deferral has run out. */
  storedState: State;
  /** The same for `order.front`, once a hard deadline has come near. */
  storedFront: Front | undefined;
  /** The same for where its vehicle is, once an absence or an arrival has ended; see `asFiled`. */
  storedWhereabouts: string;
  lastEventId: string;
  /** Its `sla-breached` event has been written. */
  breached: boolean;
}

export function isoOrNull(ms: number | string | undefined): string | null {
  return ms === undefined ? null : toIso(Number(ms));
}

function isPause({ deferredFor }: Extras): boolean {
  return deferredFor === "failure" || deferredFor === "busy";
}

/** Does to a run-out lease, deferral or shift what the next claim will, so that reads need no scheduler. */
function stateNow(
  state: State,
  band: Band,
  time: number | undefined,
  extras: Extras,
  timeAndPolicy: TimeAndPolicy,
): State {
  if (time === undefined) return state;
  if (state === "claimed" && time <= timeAndPolicy.rawTime) {
    extras.failures = (extras.failures ?? 0) + 1;
    extras.takenAt = undefined;
    return extras.failures >= MAX_FAILURES && band !== "critical" ? "parked" : "waiting";
  }
  if (state === "assigned" && time <= timeAndPolicy.now) {
    const partDone = extras.partDone || extras.startedAt !== undefined;
    Object.assign(extras, {
      partDone,
      mechanic: undefined,
      takenAt: undefined,
      assignedAt: undefined,
      startedAt: undefined,
      sameVisit: false,
    });
    return "waiting";
  }
  const hasEnded = time <= (isPause(extras) ? timeAndPolicy.rawTime : timeAndPolicy.now);
  return state === "deferred" && hasEnded ? "waiting" : state;
}

function rankWhenClosed(lane: string, agesFrom: number, { front, headStart = 0 }: Extras): Rank {
  return front
    ? rankAtFront(front)
    : { lane: LANES[Number(lane)] as Lane, front: null, rankedAt: agesFrom - headStart };
}

export function decodeOrder(
  record: string,
  detailsJson: string,
  timeAndPolicy: TimeAndPolicy,
  live?: Partial<LiveFacts>,
): Stored {
  const [
    storedState,
    lastEventId,
    holder,
    token,
    timeText,
    ,
    traits,
    lane,
    reportedAt,
    deadline,
    storedWhereabouts,
    extrasJson,
    vehicle,
    ,
    sequence,
  ] = record.split("\0") as Fields;
  const [band, sites, , skillKeys, outOfService, breached] = traits.split(FIELD) as Traits;
  const given: object | string = JSON.parse(detailsJson);
  // A brief order has only its id there; see `attachStored` in attachments.lua.
  const details =
    typeof given === "string"
      ? { orderId: given, vehicle, sites: splitList(sites), skills: splitList(skillKeys) }
      : given;
  const extras: Extras = extrasJson === "" ? {} : JSON.parse(extrasJson);
  const lostMs = storedState === "claimed" || isPause(extras) ? timeAndPolicy.lostMs : 0;
  let time = timeText === "" ? undefined : Number(timeText) - lostMs;
  // What a person decides by, as it is stored; see `versionOf` in callers.lua.
  const decidedBy = [
    storedState,
    holder,
    band,
    outOfService,
    extras.hardDeadline ? `${deadline}!` : deadline,
    storedState === "deferred" ? timeText : "",
    extras.startedAt === undefined ? "" : "1",
    extras.reason,
    (extras.reports ?? 1) + (extras.withdrawals ?? 0),
    detailsJson,
  ];
  let state = stateNow(storedState, band, time, extras, timeAndPolicy);
  // Planned work that comes back still waits for its day.
  if (state === "waiting" && storedState !== "waiting" && (extras.notBefore ?? 0) > timeAndPolicy.now) {
    [state, time] = ["deferred", extras.notBefore];
    Object.assign(extras, { deferredFor: "not-due", reason: undefined });
  }
  const open = isOpen(state);
  if (state === "waiting") extras.setAsideAt = undefined;
  if (live?.workedMinutes !== undefined) extras.workedMinutes = live.workedMinutes;
  const agesFrom = extras.agesFrom ?? Number(reportedAt);
  const facts = { band, agesFrom, hardDeadline: extras.hardDeadline && Number(deadline), partDone: extras.partDone };
  const rank = open ? rankOf(facts, timeAndPolicy.now, timeAndPolicy.policy) : rankWhenClosed(lane, agesFrom, extras);
  const reportedIso = toIso(Number(reportedAt));
  const agesFromIso = extras.agesFrom === undefined ? reportedIso : toIso(agesFrom);
  const whereabouts = live?.whereabouts ?? storedWhereabouts;
  const isElsewhere = state === "waiting" ? live?.isElsewhere : state === "assigned" && extras.takenAt && live?.clash;
  const workedOut: WorkedOut = {
    state,
    lane: rank.lane,
    severityBand: band,
    reportedBand: extras.reportedBand ?? band,
    outOfService: outOfService !== "",
    reportedAt: reportedIso,
    agesFrom: agesFromIso,
    front: rank.front,
    rankedAt: rank.rankedAt === agesFrom ? agesFromIso : toIso(rank.rankedAt),
    slaDeadline: toIso(Number(deadline)),
    sequence: Number(sequence),
    version: hash("sha1", decidedBy.join(FIELD)).slice(0, 16),
    reports: extras.reports ?? 1,
    amended: extras.keptReports !== undefined,
    holder: state === "claimed" || state === "assigned" ? holder : null,
    leaseExpiresAt: state === "claimed" ? isoOrNull(time) : null,
    goesBackAt: state === "assigned" ? isoOrNull(time) : null,
    mechanicOffDuty: state === "assigned" && live?.offDuty === true,
    workingMinutes: state === "assigned" ? (live?.workingMinutes ?? null) : null,
    groundedElsewhere: live?.isGrounded === true,
    startOverdue:
      state === "assigned" &&
      band === "critical" &&
      extras.startedAt === undefined &&
      timeAndPolicy.now - (extras.assignedAt as number) >= START_WITHIN_MS,
    visitSite: live?.visitSite ?? null,
    clashSites: splitList(live?.clash ?? ""),
    elsewhereSince: isElsewhere ? toIso((state === storedState && extras.markedAt) || timeAndPolicy.now) : null,
    vehicleDueElsewhere: state === "waiting" && live?.isYielded === true,
    vehicleAwayUntil: isoOrNull(live?.awayUntil),
    deferredFor: state === "deferred" ? (extras.deferredFor ?? null) : null,
    deferredUntil: state === "deferred" ? isoOrNull(time) : null,
    reason: state === "waiting" ? null : (extras.reason ?? null),
    stuck: open && band === "critical" && (extras.failures ?? 0) >= MAX_FAILURES,
    unserviceable: false,
    vehicleAway: open && whereabouts === AWAY,
    vehicleSite: open ? (splitList(whereabouts)[1] ?? null) : null,
    closedAt: open ? null : isoOrNull(time),
    closedBy: open ? null : holder,
    resolution: state === "completed" ? (extras.resolution ?? "repaired") : null,
  };
  return {
    order: assembleOrder(details, extras, workedOut),
    token,
    storedState,
    storedFront: extras.front,
    storedWhereabouts,
    lastEventId,
    breached: breached !== "",
  };
}

/** An open order with its vehicle where the indexes and the tallies still have it. */
export function asFiled({ order, storedWhereabouts }: Stored): Order {
  return { ...order, vehicleAway: storedWhereabouts === AWAY, vehicleSite: splitList(storedWhereabouts)[1] ?? null };
}

export function storedIn(attachments: readonly string[], span: Slice, timeAndPolicy: TimeAndPolicy): Stored[] {
  const found: Stored[] = [];
  for (let index = 0; index < span.count; index++) {
    const line = span.from + 2 * index;
    const record = attachments[line];
    // An entry of an index that has no order behind it comes with no record.
    if (record)
      found.push(decodeOrder(record, attachments[line + 1] as string, timeAndPolicy, span.liveFacts?.[index]));
  }
  return found;
}

export function ordersIn(attachments: readonly string[], span: Slice, timeAndPolicy: TimeAndPolicy): Order[] {
  return storedIn(attachments, span, timeAndPolicy).map(({ order }) => order);
}

export function claimsIn(attachments: readonly string[], span: Slice, timeAndPolicy: TimeAndPolicy): Claim[] {
  return storedIn(attachments, span, timeAndPolicy).map(({ order, token }) => ({ order, token }));
}
