import { formatDuration, MINUTE, SECOND } from "@bayline/core";
import { readInfo, resetClock, type Store, sweepQueue } from "@bayline/store";
import { ok, type Remark, trouble } from "./finding.ts";

const NOTABLE_MS = 5 * SECOND;
/** A smaller step back is soon made up, and is not worth a reset. */
const SERIOUS_MS = MINUTE;

/** How far the server's clock is ahead of this machine's. Any difference that the round trip could explain is left out. */
function readSkew(store: Store): Promise<number> {
  return store.command(async (client) => {
    const before = Date.now();
    const [seconds, microseconds] = await client.time();
    const time = Number(seconds) * SECOND + Number(microseconds) / 1000;
    return time - Math.min(Math.max(time, before), Date.now());
  });
}

function judgeSkew(skew: number): Remark[] {
  if (Math.abs(skew) < NOTABLE_MS) return [];
  const message = `the server's clock is ${formatDuration(skew)} ${skew > 0 ? "ahead of" : "behind"} this machine's`;
  return [trouble("warning", message, "keep both on NTP: ages and deadlines follow the server's clock")];
}

async function judgeStepBack(store: Store, behindMs: number, skew: number, reset: boolean): Promise<Remark[]> {
  if (behindMs < NOTABLE_MS) return [];
  const gap = formatDuration(behindMs);
  const level = behindMs < SERIOUS_MS ? "warning" : "failure";
  const message = `the clock is ${gap} behind the latest time that the queue has seen, so orders are not aging`;
  // A reset rewrites report times that lie ahead of the clock. By a clock that is wrong, it would wipe out true ages.
  if (skew <= -SERIOUS_MS) {
    return [
      trouble(level, message, "correct the server's clock, or this machine's: a reset is refused until they agree"),
    ];
  }
  if (!reset) return [trouble(level, message, "if the clock is right now, run `bayline doctor --reset-clock`")];
  await resetClock(store);
  await sweepQueue(store);
  return [ok(`the queue's time was set back by ${gap} to the clock's, and orders are aging again`)];
}

export async function checkClock(store: Store, reset: boolean): Promise<Remark[]> {
  const { clock, clockBehindMs, now } = await readInfo(store);
  const skew = clock === "manual" ? 0 : await readSkew(store);
  const remarks = [...judgeSkew(skew), ...(await judgeStepBack(store, clockBehindMs, skew, reset))];
  if (remarks.length > 0) return remarks;
  return [ok(clock === "manual" ? `manual, at ${now}` : "the server's clock agrees with this machine's")];
}
