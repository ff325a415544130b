import { counted, formatDuration, MINUTE } from "@bayline/core";
import { FORMAT, readInfo, type Stats, type Store } from "@bayline/store";
import { readAgreement } from "./agreement.ts";
import { ok, type Remark, trouble } from "./finding.ts";
import { countOpen } from "./orders.ts";

/** A scheduler sweeps every second by default. */
const MOST_LAG_MS = MINUTE;

/** The read throws for any other format. */
export async function checkFormat(store: Store): Promise<Remark[]> {
  const { exists } = await readInfo(store);
  return [ok(exists ? `format ${FORMAT}` : "this queue has never been written to")];
}

/** Never a failure, since claims and reads are right without a scheduler. */
export function checkScheduler(stats: Stats): Remark[] {
  const lag = stats.sweptAt === null ? Infinity : Math.max(0, Date.parse(stats.now) - Date.parse(stats.sweptAt));
  if (lag <= MOST_LAG_MS) return [ok(`last sweep ${formatDuration(lag)} ago`)];
  if (lag === Infinity && countOpen(stats) + (stats.closed ?? 0) === 0)
    return [ok("none has run, and nothing needs one yet")];
  const since = lag === Infinity ? "no scheduler has run" : `the last sweep was ${formatDuration(lag)} ago`;
  const message = `${since}: claims are still in order, but promotion and breach events, the queue key and retention wait`;
  return [trouble("warning", message, "keep `bayline scheduler` running")];
}

export async function checkKeys(store: Store): Promise<Remark[]> {
  const { faults, found, recounted } = await readAgreement(store);
  if (found > 0) {
    const cure =
      "stop the clients, keep a copy of the data, and restore a backup. If nothing but Bayline wrote to these keys, report it as a bug";
    return [trouble("failure", `${counted(found, "disagreement")} between the queue's keys`, cure, faults)];
  }
  if (recounted) return [ok("all agree")];
  return [ok("all agree; the queue was changing, so its counts were checked by their totals and not recounted")];
}
