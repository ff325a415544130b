// Refusals of what is done to an order or its reports.
import { LIMITS } from "../limits.ts";
import type { State } from "../states.ts";
import { counted } from "../text.ts";
import { MINUTE, MOST_AHEAD_MS } from "../time.ts";
import { declared } from "./declare.ts";

export const ORDER_REFUSALS = {
  /** Another site's order gets these same words, so that it can't be told from a missing one. */
  noSuchOrder: declared<{ id: string }>({
    code: "NOT_FOUND",
    field: "orderId",
    says: ({ id }) => `there is no order ${id}`,
    cure: () => "check the id and the queue",
  }),
  noSuchEvent: declared<{ id: string }>({
    code: "NOT_FOUND",
    says: ({ id }) => `there is no event ${id}`,
  }),
  orderClosed: declared<{ id: string; state: State }>({
    code: "INVALID_STATE",
    says: ({ id, state }) => `order ${id} is ${state}: reopen it first`,
  }),
  orderChanged: declared<{ id: string; state: State; holder?: string | false }>({
    code: "CHANGED",
    field: "If-Match",
    says: ({ id, state, holder }) =>
      `order ${id} has changed since you saw it, and is now ${state}${holder ? `, with ${holder}` : ""}: look at it again`,
  }),
  wrongState: declared<{ id: string; state: State; needed: State; verb: string }>({
    code: "INVALID_STATE",
    says: ({ id, state, needed, verb }) => `order ${id} is ${state}, and only one that is ${needed} can be ${verb}`,
  }),
  nothingToResume: declared<{ id: string; state: State }>({
    code: "INVALID_STATE",
    says: ({ id, state }) => `order ${id} is ${state}, and only one that is on hold, paused or parked can be resumed`,
  }),
  nothingToReopen: declared<{ id: string; state: State }>({
    code: "INVALID_STATE",
    says: ({ id, state }) => `order ${id} is ${state}, and only a closed order can be reopened`,
  }),
  defectAlreadyOpen: declared<{ id: string }>({
    code: "CONFLICT",
    field: "orderId",
    says: ({ id }) => `order ${id} is already open for this defect: use it, or cancel it first`,
  }),
  hardWithoutDate: declared({
    code: "VALIDATION",
    field: "hardDeadline",
    says: () => "a hard deadline needs a date of the order's own",
    cure: (nameOf) => `give ${nameOf("slaDeadline")} too`,
  }),
  holdAlreadyOver: declared({
    code: "VALIDATION",
    field: "until",
    says: (_, nameOf) =>
      `${nameOf("until")} has already passed: give a later time, or resume the order to end its hold`,
  }),
  alreadyWithdrawn: declared<{ reportId: string; id: string }>({
    code: "INVALID_STATE",
    field: "orderId",
    says: ({ reportId, id }) =>
      `report ${reportId} is already withdrawn, and its order ${id} is still open: to close that, cancel order ${id} itself`,
  }),
  cancelsWorseReport: declared<{ id: string; reportId: string }>({
    code: "INVALID_STATE",
    field: "force",
    says: ({ id, reportId }) => `order ${id} was raised by report ${reportId}, which would be cancelled with it`,
    cure: (nameOf) => `read its reports, and cancel it with ${nameOf("force")} if none stands`,
  }),
  liftsOutOfService: declared<{ id: string }>({
    code: "INVALID_STATE",
    field: "force",
    says: ({ id }) => `order ${id} is out of service`,
    cure: (nameOf) => `taking that off needs ${nameOf("force")} and ${nameOf("reason")}`,
  }),
  reportedAhead: declared({
    code: "VALIDATION",
    field: "reportedAt",
    says: (_, nameOf) =>
      `${nameOf("reportedAt")} is more than ${counted(MOST_AHEAD_MS / MINUTE, "minute")} ahead of the queue's clock: ` +
      `check its time zone, or use ${nameOf("notBefore")} for planned work`,
  }),
  otherVehicle: declared<{ id: string; vehicle: string; given: string }>({
    code: "CONFLICT",
    field: "vehicle",
    says: ({ id, vehicle, given }, nameOf) =>
      `order ${id} is for vehicle ${vehicle}, not ${given}: use a new ${nameOf("orderId")}`,
  }),
  closedButWorse: declared<{ id: string; state: State }>({
    code: "CONFLICT",
    field: "orderId",
    says: ({ id, state }, nameOf) =>
      `order ${id} is ${state} and is now reported worse: reopen it, or use a new ${nameOf("orderId")}`,
  }),
  growsTooLarge: declared({
    code: "LIMIT",
    field: "data",
    says: () => `the order would be larger than ${LIMITS.orderBytes / 1024} KiB`,
    cure: (nameOf) => `store large data elsewhere, and put a link in ${nameOf("data")}`,
  }),
  tooManySkillGroups: declared({
    code: "LIMIT",
    field: "skills",
    says: (_, nameOf) =>
      `open orders already have ${counted(LIMITS.skillGroups, "different combination")} of band and skills, which is ` +
      `the limit: use skills for trades, such as brakes, and put finer detail in ${nameOf("summary")}`,
  }),
  twoBands: declared<{ id: string }>({
    code: "VALIDATION",
    field: "orderId",
    says: ({ id }) => `order ${id} is given two bands, through a report merged into it: give it one`,
  }),
  retuneTooLarge: declared<{ pairs: number }>({
    code: "LIMIT",
    says: ({ pairs }) =>
      `this retune covers ${counted(pairs, "order-site pair")}, and the limit is ${counted(LIMITS.retunePairs, "pair")}: split it`,
  }),
};
