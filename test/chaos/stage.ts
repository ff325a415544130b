import { Assigner, Dispatcher } from "bayline";
import { KEY_NAMES } from "../../packages/store/src/keys.ts";
import { check } from "../../scripts/chaos/check/check.ts";
import { readRecord } from "../../scripts/chaos/check/evidence.ts";
import { hire } from "../../scripts/chaos/foreman.ts";
import { markOf } from "../../scripts/chaos/told.ts";
import { profileOf } from "../../scripts/chaos/workload.ts";
import { DAY, openQueue, rawClient, START } from "../support/index.ts";

/** A real queue, with clients that tell what they are told, and ways to make it misbehave. */
export async function stage() {
  const { queue, producer, advance } = await openQueue();
  const redis = rawClient();
  const key = (name) => `bayline:{${queue.name}}:${name}`;
  const [orders, told, roster] = [[], [], []];

  async function enqueue(orderId, severityBand, more = {}) {
    const sent = { orderId, vehicle: orderId, severityBand, reportedAt: START, slaDeadline: START + DAY, ...more };
    orders.push(sent);
    told.push({ kind: "enqueued", ...(await producer.enqueue(sent)) });
  }

  async function claim(holder = "anywhere.1") {
    const dispatcher = new Dispatcher(queue, { ...profileOf(holder), name: holder });
    const claimed = await dispatcher.claim();
    const { order, token } = claimed;
    told.push({ kind: "claimed", orderId: order.orderId, holder, token });
    async function complete() {
      const mark = markOf(String(told.length), order);
      const done = await dispatcher.complete(claimed, { reason: mark }).then(Boolean, () => false);
      told.push({ kind: "wrote", orderId: order.orderId, type: "completed", mark, done });
    }
    return { complete };
  }

  /** Adds a mechanic, whose name begins with their site. */
  async function employ(name, more = {}) {
    roster.push({ name, site: name.split("-")[0], capacity: 1, shifts: [], ...more });
    await hire(queue, roster.slice(-1));
  }

  async function assign() {
    return (await new Assigner(queue, { name: "assigner" }).pass()).map(({ orderId }) => orderId);
  }

  /** Returns a function that takes the keys back to now: all of them, or all but the stream. */
  async function remember({ stream = false } = {}) {
    const names = KEY_NAMES.filter((name) => stream || name !== "events");
    const dumps = await Promise.all(names.map((name) => redis.dumpBuffer(key(name))));
    return () =>
      Promise.all(
        names.map((name, at) => (dumps[at] ? redis.restore(key(name), 0, dumps[at], "REPLACE") : redis.del(key(name)))),
      );
  }

  async function verdict(alter = () => {}) {
    const evidence = { ...(await readRecord(queue, redis)), orders, roster, profileOf, told, clockUpset: [] };
    alter(evidence);
    return check(evidence);
  }

  async function found(kind, alter) {
    const { findings } = await verdict(alter);
    return findings.flatMap((finding) => (finding.kind === kind ? [finding.detail] : [])).join("\n");
  }

  await enqueue("first", "minor", { skills: ["welding"] });
  return { queue, producer, advance, redis, key, told, enqueue, claim, employ, assign, remember, verdict, found };
}
