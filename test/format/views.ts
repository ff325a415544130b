import { Roster } from "bayline";
import { readNews } from "../../packages/floor/src/index.ts";
import { readCounters } from "../../packages/server/src/state/counters.ts";
import { identify } from "../../packages/server/src/state/sessions.ts";
import { readTokens } from "../../packages/server/src/state/tokens.ts";
import { readBacklog } from "../../packages/server/src/state/trends.ts";
import { readLedger, readWebhooks } from "../../packages/server/src/state/webhooks.ts";
import { storeOf } from "../../packages/store/src/index.ts";

export const SAMPLE_SESSION = "bl_session_a-sample";

/** All that a user can see of a queue. A later release may show more of it, and never less. */
export async function viewsOf(queue) {
  const store = storeOf(queue);
  const [roster, webhooks] = [await new Roster(queue).list(), await readWebhooks(store)];
  const orders = [];
  for await (const order of queue.scan()) orders.push({ ...order, history: await queue.history(order.orderId) });
  return {
    orders: orders.sort((one, other) => one.sequence - other.sequence),
    waiting: (await queue.list()).map(({ orderId }) => orderId),
    merged: (await queue.get("leak-again")).orderId,
    reports: await queue.reports("leak"),
    mapping: JSON.parse(await store.command((client) => client.hget(store.key("mappings"), "layout"))),
    stats: await queue.stats({ bySite: true }),
    policy: await queue.policy(),
    policyHistory: await queue.policyHistory(),
    roster: roster.map(({ jobs, ...entry }) => ({ ...entry, jobs: jobs.length })),
    whereabouts: (await queue.vehicle("truck-located")).site,
    tokens: [...(await readTokens(queue))],
    webhooks,
    review: (await queue.review()).map(({ message: _, ...item }) => item),
    news: await Promise.all(roster.map(({ name }) => readNews(store, name))),
    signedIn: (await identify(store, SAMPLE_SESSION)).token?.name,
    alerted: await Promise.all(webhooks.map(async ({ id }) => (await readLedger(store, id)).ledger)),
    counters: await readCounters(store),
    backlog: await readBacklog(store),
  };
}
