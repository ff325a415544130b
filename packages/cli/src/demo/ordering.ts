// Each scene acts, reads the queue back, says what it found, and returns the same facts for `--json`.
import { counted, formatDuration, type Order, SECOND } from "@bayline/core";
import { nowOf } from "../order-flags.ts";
import { roadCall, SITES, sampleOrders } from "./fleet.ts";
import type { Theatre } from "./theatre.ts";

export const BACKLOG = 21;
const RISES_IN_MS = 2 * SECOND;

export async function backlog(theatre: Theatre): Promise<object> {
  await theatre.begin("A morning's backlog");
  await theatre.producer.enqueueMany(sampleOrders(await nowOf(theatre.queue), BACKLOG));
  const { waiting } = await theatre.queue.stats();
  theatre.say(`${counted(waiting, "repair order")} wait at the shops in ${SITES.join(", ")}. This is reno's line:`);
  await theatre.showLine("reno", 0);
  theatre.say("The best lane goes first: critical, escalated, major, minor. Waiting lifts an order to a better lane.");
  return { waiting };
}

export async function criticalFirst(theatre: Theatre): Promise<object> {
  await theatre.begin("A critical goes first");
  const { orderId } = await theatre.producer.enqueue(roadCall("RO-901", "T-07", "Air brake leak"));
  const place = await theatre.placeOf(orderId);
  const passed = (await theatre.queue.stats({ sites: ["reno"] })).waiting - place;
  theatre.say(
    `A truck fails a roadside inspection. ${orderId} takes place ${place}, ahead of ${counted(passed, "older order")}:`,
  );
  await theatre.showLine("reno", 3);
  return { orderId, place, passed };
}

export async function minorRises(theatre: Theatre): Promise<object> {
  await theatre.begin("An old minor rises");
  const { queue, producer } = theatre;
  const { minorRisesAfterMs } = await queue.policy();
  const { orderId } = await producer.enqueue({
    ...{ orderId: "RO-902", vehicle: "T-33", severityScore: 12, summary: "Cracked mirror", sites: ["reno"] },
    reportedAt: (await nowOf(queue)) - minorRisesAfterMs + RISES_IN_MS,
  });
  const before = await theatre.placeOf(orderId);
  theatre.say(
    `${orderId}, a cracked mirror, has waited almost ${formatDuration(minorRisesAfterMs)}, and is in place ${before}…`,
  );
  const { lane, band } = await theatre.until("the minor to rise", async () =>
    (await queue.history(orderId)).find(({ type }) => type === "promoted"),
  );
  const after = await theatre.placeOf(orderId);
  theatre.say(`Now it has. It joins the ${lane} lane, in place ${after}. Its severity is still ${band}.`);
  return { orderId, before, after, lane, band };
}

export async function retune(theatre: Theatre): Promise<object> {
  await theatre.begin("A retune changes severity");
  const { queue, producer } = theatre;
  const last = (await queue.list({ site: "reno" })).at(-1) as Order;
  const { orderId } = last;
  const before = await theatre.placeOf(orderId);
  await producer.retune([{ orderId, severityBand: "critical" }], { reason: "worse than reported" });
  const [after, order] = await Promise.all([theatre.placeOf(orderId), queue.get(orderId)]);
  const keptAge = order?.reportedAt === last.reportedAt;
  theatre.say(
    `An inspector finds ${orderId} worse than reported, and retunes it from ${last.severityBand} to ${order?.severityBand}. ` +
      `It ${keptAge ? "keeps" : "loses"} its age, and moves from place ${before} to place ${after}:`,
  );
  await theatre.showLine("reno", 3);
  return { orderId, before, after, keptAge };
}
