import { isAmong, type Mechanic, nameKey, SECOND } from "@bayline/core";
import { type Attention, readAttention, readDuties, type Stats } from "@bayline/store";
import { type Metric, Registry } from "prom-client";
import type { Call } from "../http/route.ts";
import { type Counters, readCounters } from "../state/counters.ts";
import { MOST_SITES } from "../state/scopes.ts";
import type { WebhookState } from "../webhooks/schemas.ts";
import { depthFamilies, eventsFamily, type Family, gauge, historyFamilies } from "./families.ts";

/** Real sites are labelled in lower case, so none can be mistaken for it. */
const ANY_SITE = "ANY";

function queueGauges(stats: Stats, roster: Mechanic[], { kinds }: Attention): Family[] {
  const lagMs = stats.sweptAt === null ? Infinity : Date.parse(stats.now) - Date.parse(stats.sweptAt);
  const lanes = Object.entries(stats.lanes).map(([lane, value]) => ({ labels: { lane }, value }));
  return [
    ...depthFamilies([{ labels: {}, figures: stats.bands }]),
    gauge("lane_orders", "Waiting orders.", lanes),
    gauge(
      "attention_items",
      "What needs a person.",
      kinds.flatMap(({ kind, total, isPending }) => (isPending ? [] : { labels: { kind }, value: total })),
    ),
    gauge("out_of_service_orders", "Open orders for out-of-service defects.", stats.outOfService),
    gauge("breached_orders", "Open orders past their deadlines.", stats.breached),
    gauge("start_overdue_orders", "Criticals handed out 30 minutes ago and not started.", stats.startOverdue),
    gauge("stuck_orders", "Criticals that keep failing.", stats.stuck),
    gauge("unserviceable_orders", "Waiting orders that nobody on the roster can take.", stats.unserviceable),
    gauge("mechanics_on_duty", "Mechanics on duty.", roster.filter(({ onDuty }) => onDuty).length),
    gauge(
      "scheduler_lag_seconds",
      "The time since the last sweep; +Inf before the first.",
      Math.max(0, lagMs) / SECOND,
    ),
  ];
}

/** Apart from the whole queue's, since an order for several sites counts at each and a sum would overstate. */
function siteFamilies({ sites = [] }: Stats, counters: Counters): Family[] {
  const shown = sites.slice(0, MOST_SITES);
  const depths = shown.map(({ site, bands }) => ({
    labels: { site: site === null ? ANY_SITE : nameKey(site) },
    figures: bands,
  }));
  const histories = Array.from(counters.sites, ([site, figures]) => ({ labels: { site: site || ANY_SITE }, figures }));
  const families = [...depthFamilies(depths), ...historyFamilies(histories)];
  return [
    ...families.map((family) => ({ ...family, name: `site_${family.name}` })),
    gauge(
      "sites_omitted",
      "Sites with open orders that have no series, since there are too many.",
      sites.length - shown.length,
    ),
  ];
}

function wholeQueueFamilies({ whole }: Counters, webhooks: WebhookState[]): Family[] {
  const slices = [{ labels: {}, figures: whole }];
  const deliveries = webhooks.flatMap((webhook) =>
    (["pending", "retrying", "failed"] as const).map((state) => ({
      labels: { webhook: webhook.name, state },
      value: webhook[state],
    })),
  );
  return [
    ...historyFamilies(slices),
    eventsFamily(slices),
    gauge("webhook_deliveries", "Undelivered events.", deliveries),
  ];
}

/** The figures live in Redis, so prom-client is only asked to write them out. */
function metricOf({ name: shortName, type, help, samples }: Family): Metric {
  const name = `bayline_${shortName}`;
  const values = samples.map(({ labels, value, suffix = "" }) => ({ labels, value, metricName: name + suffix }));
  return { name, get: (): object => ({ name, type, help, values }) } as unknown as Metric;
}

/** A site-limited token gets gauges of what its sites may take, and its own sites' series. */
export async function renderMetrics({ queue, store, figures, webhooks, caller: { sites } }: Call): Promise<string> {
  await figures.catchUp();
  const [stats, attention, counters, roster, webhookStates] = await Promise.all([
    queue.stats({ sites, bySite: true }),
    readAttention(store, { sites, limit: 1 }, { inHaste: true }),
    readCounters(store, sites),
    readDuties(store),
    sites === undefined ? webhooks.list() : undefined,
  ]);
  const families = [
    ...queueGauges(
      stats,
      roster.filter(({ site }) => isAmong(site, sites)),
      attention,
    ),
    ...(webhookStates ? wholeQueueFamilies(counters, webhookStates) : []),
    ...siteFamilies(stats, counters),
  ];
  const registry = new Registry();
  registry.setDefaultLabels({ queue: queue.name });
  for (const family of families) registry.registerMetric(metricOf(family));
  return registry.metrics();
}
