import {
  CRITICAL_SCORE,
  DEFAULT_JOB_MINUTES,
  DEFAULT_POLICY,
  DETAIL_FIELDS,
  LIMITS,
  LONGEST_IDLE_ARRIVAL_MS,
  LONGEST_TURN_MS,
  LONGEST_VISIT_MS,
  MAX_FAILURES,
  MOST_AHEAD_MS,
  MOST_HEAD_START_MS,
  MOST_OUT_OF_TURN_MINUTES,
  SAME_VISIT,
  VISIT_LINGERS_MS,
} from "@bayline/core";
import { FORMAT } from "../keys.ts";

/** Values that TypeScript defines and Lua uses. DEFAULT_AGES is DEFAULT_POLICY as a table, which spares decoding it. */
export const CONSTANTS: string = `
local FORMAT = '${FORMAT}'
local DEFAULT_POLICY = '${JSON.stringify(DEFAULT_POLICY)}'
local DEFAULT_AGES = ${JSON.stringify(DEFAULT_POLICY).replace(/"(\w+)":/g, " $1 = ")}
local DETAIL_FIELDS = { '${DETAIL_FIELDS.join("', '")}' }
local CRITICAL_SCORE = ${CRITICAL_SCORE}
local MOST_AHEAD = ${MOST_AHEAD_MS}
local MOST_HEAD_START = ${MOST_HEAD_START_MS}
local MAX_FAILURES = ${MAX_FAILURES}
local MOST_SITES = ${LIMITS.sitesPerOrder}
local MOST_SKILLS = ${LIMITS.skillsPerOrder}
local MOST_SKILL_GROUPS = ${LIMITS.skillGroups}
local MOST_ORDER_BYTES = ${LIMITS.orderBytes}
local MOST_RETUNE_PAIRS = ${LIMITS.retunePairs}
local MOST_OUT_OF_TURN = ${MOST_OUT_OF_TURN_MINUTES}
local DEFAULT_JOB_MINUTES = ${DEFAULT_JOB_MINUTES}
local LONGEST_VISIT = ${LONGEST_VISIT_MS}
local LONGEST_TURN = ${LONGEST_TURN_MS}
local LONGEST_IDLE_ARRIVAL = ${LONGEST_IDLE_ARRIVAL_MS}
local SAME_VISIT = '${SAME_VISIT}'
local VISIT_LINGERS = ${VISIT_LINGERS_MS}
local MOST_MECHANICS = ${LIMITS.mechanics}
local MOST_MOVED_ORDERS = ${LIMITS.ordersPerMovedVehicle}
`;
