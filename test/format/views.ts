import { Roster } from "bayline";
import { readTokens } from "../../packages/server/src/state/tokens.ts";
import { readWebhooks } from "../../packages/server/src/state/webhooks.ts";
import { storeOf } from "../../packages/store/src/index.ts";

/** All that a user can see of a queue. A later release may show more of it, and never less. */
export async function viewsOf(queue) {
  const orders = [];
  for await (const order of queue.scan()) orders.push({ ...order, history: await queue.history(order.orderId) });
  return {
    orders: orders.sort((one, other) => one.sequence - other.sequence),
    waiting: (await queue.list()).map(({ orderId }) => orderId),
    merged: (await queue.get("leak-again")).orderId,
    reports: await queue.reports("leak"),
    mapping: JSON.parse(
      await storeOf(queue).command((client) => client.hget(storeOf(queue).key("mappings"), "layout")),
    ),
    stats: await queue.stats({ bySite: true }),
    policy: await queue.policy(),
    policyHistory: await queue.policyHistory(),
    roster: (await new Roster(queue).list()).map(({ jobs, ...entry }) => ({ ...entry, jobs: jobs.length })),
    whereabouts: (await queue.vehicle("truck-located")).site,
    tokens: [...(await readTokens(queue))],
    webhooks: await readWebhooks(storeOf(queue)),
  };
}
