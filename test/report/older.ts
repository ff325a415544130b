import { storeOf } from "../../packages/store/src/index.ts";
import { rawClient } from "../support/index.ts";

const SINCE_030 = ["deferredFor", "notBefore", "agesFrom", "partDone", "source"];
const SINCE_020 = ["outOfService", "previousDeadline", "takenAt", "newVisit", "before", "after"];

/** Whether 0.2.0 wrote `until` on this event: only where a script had just set it. */
function hadUntil(event, previous) {
  if (["enqueued", "deferred", "failed", "lease-expired"].includes(event.type) || event.deferredFor === "busy")
    return true;
  return ["raised", "merged", "retuned", "updated"].includes(event.type) && event.until !== previous.until;
}

/** Writes a queue's stream again as an older release would have, and marks the queue as migrated since. */
export async function rewriteAsOlder(queue, release: "0.1.0" | "0.2.0") {
  const [redis, store] = [rawClient(), storeOf(queue)];
  const entries = await redis.xrange(store.key("events"), "-", "+");
  const events = new Map();
  await redis.del(store.key("events"));
  for (const [id, fields] of entries) {
    const event = Object.fromEntries(fields.flatMap((name, index) => (index % 2 ? [] : [[name, fields[index + 1]]])));
    events.set(id, event);
    const unknown = [...SINCE_030, ...(release === "0.1.0" ? SINCE_020 : [])];
    if (event.orderId && !hadUntil(event, events.get(event.previous))) unknown.push("until");
    await redis.xadd(
      store.key("events"),
      id,
      ...Object.entries(event).flatMap((pair) => (unknown.includes(pair[0]) ? [] : pair)),
    );
  }
  const format3At = Date.parse((await queue.info()).now);
  await redis.hset(store.key("meta"), { format3After: entries.at(-1)[0], format3At });
}
