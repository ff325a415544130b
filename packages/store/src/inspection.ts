// For the doctor alone, whose job is to look under the rest: at the server, the user's rights and the raw keys.
export { grantsOf, type Rights, rightsOf } from "./connection/permissions.ts";
export { inspect, responsiveReplicas, risksOf, type ServerFacts, WITHOUT_WAIT } from "./connection/server.ts";
export { KEY_NAMES } from "./keys.ts";
export { FIELD, ITEM } from "./names.ts";
export { readTallies, unserviceableAmong } from "./reads/tallies.ts";
export { type LuaList, listOf } from "./reply.ts";
