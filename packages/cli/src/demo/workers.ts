import { counted, formatDuration, HOUR, type Order, type QueueEvent, SECOND } from "@bayline/core";
import { printTable } from "../terminal/table.ts";
import { SITES } from "./fleet.ts";
import type { Theatre } from "./theatre.ts";

const SHORT_LEASE_MS = 2 * SECOND;

export async function killedWorker(theatre: Theatre): Promise<object> {
  await theatre.begin("A killed worker's order comes back");
  const { queue } = theatre;
  const { pid } = theatre.openBay({ name: "reno-1", site: "reno", workMs: HOUR, leaseMs: SHORT_LEASE_MS });
  const { orderId, holder } = await theatre.until("a claim", async () => (await queue.list({ state: "claimed" }))[0]);
  theatre.say(
    `Worker ${holder} (process ${pid}) claims ${orderId}, under a lease of ${formatDuration(SHORT_LEASE_MS)} that it keeps renewing.`,
  );
  await theatre.killBays();
  theatre.say("The process is killed with SIGKILL, in the middle of the job…");
  await theatre.until("the order to come back", async () => (await queue.get(orderId))?.state === "waiting");
  const place = await theatre.placeOf(orderId);
  theatre.say(`The lease runs out, and ${orderId} is waiting again, in place ${place}.`);
  return { orderId, pid, place };
}

function idsAt(site: string, items: readonly (Order | QueueEvent)[]): (string | undefined)[] {
  return items.filter((item) => ("site" in item ? item.site : item.sites?.[0]) === site).map((item) => item.orderId);
}

export async function drain(theatre: Theatre): Promise<object> {
  await theatre.begin("Workers clear the backlog");
  const { queue } = theatre;
  const [line, { lastEventId }] = await Promise.all([queue.list({ limit: 0 }), queue.info()]);
  const bays = [...SITES.map((site) => ({ site, name: `${site}-2` })), { site: "reno", name: "reno-3" }].map((bay) => ({
    ...bay,
    pid: theatre.openBay({ ...bay, workMs: 300, leaseMs: 30 * SECOND }).pid,
  }));
  theatre.say(`${bays.length} worker processes share the queue. Each takes only its own shop's orders…`);
  await theatre.until("the queue to empty", async () => (await queue.stats()).closed === line.length);
  await theatre.killBays();

  const claims = (await queue.events({ after: lastEventId, limit: 1000 })).filter(({ type }) => type === "claimed");
  const workers = bays.map((bay) => ({
    ...bay,
    orders: claims.filter(({ by }) => by === bay.name).map(({ orderId }) => orderId),
  }));
  theatre.show(() =>
    printTable(workers, [
      { title: "WORKER", value: ({ name }) => name },
      { title: "PROCESS", value: ({ pid }) => String(pid) },
      { title: "TOOK", value: ({ orders }) => orders.join(" "), shrinksTo: 20 },
    ]),
  );
  const doubled = claims.length - new Set(claims.map(({ orderId }) => orderId)).size;
  const inOrder = SITES.filter((site) => idsAt(site, claims).join() === idsAt(site, line).join());
  theatre.say(
    `The event log shows ${counted(line.length, "order")} done, ${doubled} taken twice, ` +
      `and ${inOrder.length} of ${SITES.length} shops served in exactly the order of their line.`,
  );
  return { completed: line.length, doubled, sitesInOrder: inOrder, workers };
}
