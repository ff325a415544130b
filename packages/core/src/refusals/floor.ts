// Refusals of who gets a job and who may act on it, and of changes to the roster and to where a vehicle is.
import type { Band } from "../bands.ts";
import { LIMITS } from "../limits.ts";
import type { State } from "../states.ts";
import { counted } from "../text.ts";
import { declared } from "./declare.ts";

const CHOOSE_AGAIN = "choose another mechanic, or correct the order or the roster";

export const FLOOR_REFUSALS = {
  noSuchMechanic: declared<{ mechanic: string }>({
    code: "NOT_FOUND",
    field: "mechanic",
    says: ({ mechanic }) => `${mechanic} is not on the roster: check the name, or add the mechanic`,
  }),
  strangerWithoutSite: declared<{ mechanic: string }>({
    code: "NOT_FOUND",
    field: "mechanic",
    says: ({ mechanic }) => `${mechanic} is not on the roster`,
    cure: (nameOf) => `check the name, add the mechanic, or give their ${nameOf("site")}`,
  }),
  rosterHasOtherSite: declared<{ mechanic: string; site: string }>({
    code: "CONFLICT",
    field: "site",
    says: ({ mechanic, site }) => `the roster has ${mechanic} at ${site}`,
    cure: (nameOf) => `leave ${nameOf("site")} out`,
  }),
  rosterHasOtherSkills: declared<{ mechanic: string }>({
    code: "CONFLICT",
    field: "skills",
    says: ({ mechanic }) => `the roster gives ${mechanic} other skills`,
    cure: (nameOf) => `leave ${nameOf("skills")} out, or correct the roster`,
  }),
  rosterFull: declared({
    code: "LIMIT",
    says: () => `the roster already has ${counted(LIMITS.mechanics, "mechanic")}: remove some, or use a queue a region`,
  }),
  dutyAlreadyOver: declared({
    code: "VALIDATION",
    field: "until",
    says: (_, nameOf) => `${nameOf("until")} has already passed: give a later time`,
  }),
  worksElsewhere: declared<{ mechanic: string; site: string; id: string; sites: string[] }>({
    code: "INVALID_STATE",
    field: "mechanic",
    says: ({ mechanic, site, id, sites }) =>
      `${mechanic} works at ${site}, and order ${id} is for ${sites.join(" or ")}: ${CHOOSE_AGAIN}`,
  }),
  lacksSkill: declared<{ mechanic: string; skill: string; id: string }>({
    code: "INVALID_STATE",
    field: "mechanic",
    says: ({ mechanic, skill, id }) => `${mechanic} lacks the skill ${skill}, which order ${id} needs: ${CHOOSE_AGAIN}`,
  }),
  reservedForOtherBands: declared<{ mechanic: string; band: Band }>({
    code: "INVALID_STATE",
    field: "mechanic",
    says: ({ mechanic, band }) => `${mechanic} is reserved for other bands than ${band}`,
  }),
  offDuty: declared<{ mechanic: string }>({
    code: "INVALID_STATE",
    field: "mechanic",
    says: ({ mechanic }) => `${mechanic} is off duty: put the mechanic on duty first`,
  }),
  noRoom: declared<{ mechanic: string; id: string }>({
    code: "INVALID_STATE",
    field: "mechanic",
    says: ({ mechanic, id }) =>
      `${mechanic} already holds order ${id} and has no room: complete it or put it back first`,
  }),
  vehicleInOtherShop: declared<{ vehicle: string; site: string }>({
    code: "INVALID_STATE",
    field: "mechanic",
    says: ({ vehicle, site }) =>
      `vehicle ${vehicle} is in the shop at ${site}: the order has gone back, so claim again`,
  }),
  vehicleAway: declared<{ vehicle: string }>({
    code: "INVALID_STATE",
    field: "mechanic",
    says: ({ vehicle }) => `vehicle ${vehicle} is away: the order has gone back, so claim again`,
  }),
  vehicleDueElsewhere: declared<{ vehicle: string }>({
    code: "INVALID_STATE",
    field: "mechanic",
    says: ({ vehicle }) => `it is another site's turn for vehicle ${vehicle}: the order has gone back, so claim again`,
  }),
  criticalStaysWithVehicle: declared<{ vehicle: string; site: string }>({
    code: "INVALID_STATE",
    field: "mechanic",
    says: ({ vehicle, site }) =>
      `vehicle ${vehicle} is at ${site}, where someone on duty could take this critical: swap there, or assign it as an override`,
  }),
  returnAlreadyOver: declared({
    code: "VALIDATION",
    field: "awayUntil",
    says: (_, nameOf) =>
      `${nameOf("awayUntil")} has already passed: give a later time, or record where the vehicle is now`,
  }),
  noSiteToStayAt: declared<{ id: string }>({
    code: "INVALID_STATE",
    field: "vehicleStays",
    says: ({ id }) => `order ${id} is with no mechanic at a known site, so there is no telling where its vehicle stays`,
    cure: (nameOf) => `leave ${nameOf("vehicleStays")} out, and record the vehicle's arrival`,
  }),
  tooManyOrdersToMove: declared<{ vehicle: string }>({
    code: "LIMIT",
    field: "vehicle",
    says: ({ vehicle }) =>
      `vehicle ${vehicle} has more than ${counted(LIMITS.ordersPerMovedVehicle, "open order")}: ` +
      "check that they are really for one vehicle",
  }),
  claimEnded: declared<{ id: string; state: State }>({
    code: "STALE_TOKEN",
    field: "token",
    says: ({ id, state }) =>
      `this claim on order ${id} has ended, and the order is now ${state}: leave it, and claim again`,
  }),
  heldByAnother: declared<{ id: string; holder: string }>({
    code: "INVALID_STATE",
    field: "mechanic",
    says: ({ id, holder }) => `order ${id} is held by ${holder}`,
    cure: (nameOf) =>
      `name its holder with ${nameOf("mechanic")}, or override with ${nameOf("force")} and ${nameOf("reason")}`,
  }),
  notTheHolder: declared<{ mechanic: string; id: string; state: State }>({
    code: "INVALID_STATE",
    field: "mechanic",
    says: ({ mechanic, id, state }) => `${mechanic} does not hold order ${id}, which is ${state}`,
    cure: (nameOf) => `leave ${nameOf("mechanic")} out to act on it by its id`,
  }),
  nobodyHolds: declared<{ id: string; state: State }>({
    code: "INVALID_STATE",
    says: ({ id, state }) =>
      `order ${id} is ${state}, and nobody holds it${state === "waiting" ? "" : ": resume it instead"}`,
  }),
  notAWaitingCritical: declared<{ id: string; state: State; band: Band }>({
    code: "INVALID_STATE",
    says: ({ id, state, band }) =>
      `order ${id} is ${state === "assigned" ? "an" : "a"} ${state} ${band}, and a swap is for a waiting critical: ` +
      "assign it to a mechanic instead",
  }),
  noSuchJob: declared<{ id: string; mechanic?: string | undefined }>({
    code: "INVALID_STATE",
    field: "interrupt",
    says: ({ id, mechanic }) => `order ${id} is not a job of ${mechanic ?? "anyone on the roster"}: look again`,
  }),
  notARoutineJob: declared<{ id: string; mechanic: string }>({
    code: "INVALID_STATE",
    says: ({ id, mechanic }) => `order ${id} is not a routine job of ${mechanic}: look again`,
  }),
  alreadyOnCritical: declared<{ mechanic: string; id: string }>({
    code: "INVALID_STATE",
    says: ({ mechanic, id }) => `${mechanic} already has critical order ${id}: look again`,
  }),
  noSwapNeeded: declared<{ id: string }>({
    code: "INVALID_STATE",
    says: ({ id }) =>
      `no job needs interrupting for order ${id}: someone who can take it is free, or nobody who can is on routine work`,
  }),
};
