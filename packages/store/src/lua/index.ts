/// <reference path="./lua.d.ts" />
import { compose, type Definition, definitionsIn, type Script } from "./compose.ts";
import batchLib from "./lib/batch.lua";
import changeLib from "./lib/change.lua";
import detailsLib from "./lib/details.lua";
import eventsLib from "./lib/events.lua";
import indexesLib from "./lib/indexes.lua";
import kindsLib from "./lib/kinds.lua";
import lanesLib from "./lib/lanes.lua";
import momentLib from "./lib/moment.lua";
import movesLib from "./lib/moves.lua";
import queueLib from "./lib/queue.lua";
import recordLib from "./lib/record.lua";
import reportsLib from "./lib/reports.lua";
import requestLib from "./lib/request.lua";
import rosterLib from "./lib/roster.lua";
import routesLib from "./lib/routes.lua";
import settleLib from "./lib/settle.lua";
import shortcutDispatchLib from "./lib/shortcut-dispatch.lua";
import shortcutEnqueueLib from "./lib/shortcut-enqueue.lua";
import textLib from "./lib/text.lua";
import timersLib from "./lib/timers.lua";
import wakeLib from "./lib/wake.lua";
import access from "./scripts/access.lua";
import ahead from "./scripts/ahead.lua";
import assign from "./scripts/assign.lua";
import configure from "./scripts/configure.lua";
import correct from "./scripts/correct.lua";
import count from "./scripts/count.lua";
import dispatch from "./scripts/dispatch.lua";
import enqueue from "./scripts/enqueue.lua";
import history from "./scripts/history.lua";
import identify from "./scripts/identify.lua";
import info from "./scripts/info.lua";
import list from "./scripts/list.lua";
import locate from "./scripts/locate.lua";
import oldest from "./scripts/oldest.lua";
import orders from "./scripts/orders.lua";
import override from "./scripts/override.lua";
import prune from "./scripts/prune.lua";
import retune from "./scripts/retune.lua";
import roster from "./scripts/roster.lua";
import stats from "./scripts/stats.lua";
import sweep from "./scripts/sweep.lua";
import verify from "./scripts/verify.lua";
import webhooks from "./scripts/webhooks.lua";

export const DEFINITIONS: ReadonlyMap<string, Definition> = definitionsIn([
  batchLib,
  changeLib,
  detailsLib,
  eventsLib,
  indexesLib,
  kindsLib,
  lanesLib,
  momentLib,
  movesLib,
  queueLib,
  recordLib,
  reportsLib,
  requestLib,
  rosterLib,
  routesLib,
  settleLib,
  shortcutDispatchLib,
  shortcutEnqueueLib,
  textLib,
  timersLib,
  wakeLib,
]);

export const SCRIPT_FILES = {
  access,
  ahead,
  assign,
  configure,
  correct,
  count,
  dispatch,
  enqueue,
  history,
  identify,
  info,
  list,
  locate,
  oldest,
  orders,
  override,
  prune,
  retune,
  roster,
  stats,
  sweep,
  verify,
  webhooks,
} as const;
export type ScriptName = keyof typeof SCRIPT_FILES;

const composed = new Map<ScriptName, Script>();

export function scriptOf(name: ScriptName): Script {
  let script = composed.get(name);
  if (script === undefined) {
    script = compose(SCRIPT_FILES[name], DEFINITIONS);
    composed.set(name, script);
  }
  return script;
}
