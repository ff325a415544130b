// Each scene acts, reads the queue back, says what it found, and returns the same facts for `--json`.
import { counted, formatDuration, type Order, SECOND } from "@bayline/core";
import { nowOf } from "../order-flags.ts";
import { roadCall, SITES, sampleOrders } from "./fleet.ts";
import type { Stage } from "./stage.ts";

export const BACKLOG = 21;
const RISES_IN_MS = 2 * SECOND;

export async function backlog(stage: Stage): Promise<object> {
  await stage.begin("A morning's backlog");
  await stage.producer.enqueueMany(sampleOrders(await nowOf(stage.queue), BACKLOG));
  const { waiting } = await stage.queue.stats();
  stage.say(`${counted(waiting, "repair order")} wait at the shops in ${SITES.join(", ")}. This is reno's line:`);
  await stage.showLine("reno", 0);
  stage.say("The best lane goes first, and the oldest order within it. Waiting lifts an order to a better lane.");
  return { waiting };
}

export async function criticalFirst(stage: Stage): Promise<object> {
  await stage.begin("A critical goes first");
  const { orderId } = await stage.producer.enqueue(roadCall("RO-901", "T-07", "Air brake leak"));
  const place = await stage.placeOf(orderId);
  const passed = (await stage.queue.stats({ sites: ["reno"] })).waiting - place;
  stage.say(
    `A truck fails a roadside inspection. ${orderId} takes place ${place}, ahead of ${counted(passed, "older order")}:`,
  );
  await stage.showLine("reno", 3);
  return { orderId, place, passed };
}

export async function minorRises(stage: Stage): Promise<object> {
  await stage.begin("An old minor rises");
  const { queue, producer } = stage;
  const { minorRisesAfterMs } = await queue.policy();
  const { orderId } = await producer.enqueue({
    ...{ orderId: "RO-902", vehicle: "T-33", severityScore: 12, summary: "Cracked mirror", sites: ["reno"] },
    reportedAt: (await nowOf(queue)) - minorRisesAfterMs + RISES_IN_MS,
  });
  const before = await stage.placeOf(orderId);
  stage.say(
    `${orderId}, a cracked mirror, has waited almost ${formatDuration(minorRisesAfterMs)}, and is in place ${before}…`,
  );
  const { lane, band } = await stage.until("the minor to rise", async () =>
    (await queue.history(orderId)).find(({ type }) => type === "promoted"),
  );
  const after = await stage.placeOf(orderId);
  stage.say(`Now it has. It joins the ${lane} lane, in place ${after}. Its severity is still ${band}.`);
  return { orderId, before, after, lane, band };
}

export async function retune(stage: Stage): Promise<object> {
  await stage.begin("A retune changes severity");
  const { queue, producer } = stage;
  const last = (await queue.list({ site: "reno" })).at(-1) as Order;
  const { orderId } = last;
  const before = await stage.placeOf(orderId);
  await producer.retune([{ orderId, severityBand: "critical" }], { reason: "worse than reported" });
  const [after, order] = await Promise.all([stage.placeOf(orderId), queue.get(orderId)]);
  const keptAge = order?.reportedAt === last.reportedAt;
  stage.say(
    `An inspector finds ${orderId} worse than reported, and retunes it from ${last.severityBand} to ${order?.severityBand}. ` +
      `It ${keptAge ? "keeps" : "loses"} its age, and moves from place ${before} to place ${after}:`,
  );
  await stage.showLine("reno", 3);
  return { orderId, before, after, keptAge };
}
