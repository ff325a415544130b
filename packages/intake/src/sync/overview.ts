// What a file does to the queue, summed up for the person who brings it. Its counts are of the whole file.
import {
  BANDS,
  type Band,
  DAY,
  isOpen,
  nameKey,
  type Order,
  type OrderInput,
  type Report,
  type SyncResult,
  syncResultSchema,
  toIso,
} from "@bayline/core";
import { type Planned, reportOf } from "@bayline/producer";
import { type Queue, readOrders, storeOf } from "@bayline/store";
import { z } from "zod";
import type { FileEntry } from "../rows/row-file.ts";

const EFFECTS = ["added", "changed", "closed", "left"] as const;
type Effect = (typeof EFFECTS)[number];

const OLD_AFTER_DAYS = 30;
const MOST_NAMED = 1000;
/** As many as one call hands over. */
const MOST_HANDED_OVER = 10_000;

const countsSchema = z
  .record(z.enum(EFFECTS), z.int())
  .describe("Orders. One that is `left` for a person may also change.");
const namedSchema = z.object({
  orderId: z.string(),
  vehicle: z.string(),
  summary: z.string().nullable(),
  severityBand: z.enum(BANDS),
  sites: z.array(z.string()),
  reportedAt: z.iso.datetime(),
});
type Named = z.output<typeof namedSchema>;
const listSchema = z.object({ total: z.int(), orders: z.array(namedSchema).describe("The first 1,000.") });

export const overviewSchema = z.object({
  total: countsSchema,
  byBand: z.record(z.enum(BANDS), countsSchema),
  bySites: z.array(z.object({ sites: z.array(z.string()), counts: countsSchema })).describe("The 1,000 with the most."),
  oldCriticals: listSchema
    .extend({ olderThanDays: z.int() })
    .describe("The orders that it makes critical, or opens as that, long after their report. Oldest first."),
  missing: listSchema
    .extend({ refused: z.string().nullable().describe("Why `closeMissing` needs `force`, if it does.") })
    .describe("The open orders of the `source` that have no row, whether or not they are to be closed."),
  sourceless: listSchema
    .extend({ orderIds: z.array(z.string()).describe("The first 10,000.") })
    .describe("The open orders that came with no source, and have no row. Handed to the `source`, they are `missing`."),
  changesToKnown: z.object({
    total: z.int(),
    orders: z
      .array(namedSchema.extend({ fields: syncResultSchema.shape.changes.element.shape.fields }))
      .describe("The first 1,000, however many new orders come before them."),
  }),
  othersOrders: z.array(z.string()).describe("Another source's orders that have a row with their id and vehicle."),
  notices: z.array(z.string()).describe("The result's notices, for someone who has never met a mapping."),
});
export type FileOverview = z.output<typeof overviewSchema>;
type Counts = FileOverview["total"];

/** What a row says of itself, even if it is refused. */
type RowNames = Partial<Pick<OrderInput, "orderId" | "vehicle">>;

function noCounts(): Counts {
  return { added: 0, changed: 0, closed: 0, left: 0 };
}

function sumOf(counts: Counts): number {
  return EFFECTS.reduce((sum, effect) => sum + counts[effect], 0);
}

function named({ orderId, vehicle, summary, severityBand, sites, reportedAt }: Order): Named {
  return { orderId, vehicle, summary, severityBand, sites, reportedAt };
}

function namedReport(orderId: string, report: Report, now: number): Named {
  const { vehicle, summary, severityBand, sites, reportedAt } = report;
  return {
    orderId,
    vehicle,
    summary: summary ?? null,
    severityBand,
    sites: [...(sites ?? [])],
    reportedAt: toIso(reportedAt ?? now),
  };
}

function effectOf({ outcome, fields, after }: Planned): Effect | undefined {
  if (fields.length === 0) return undefined;
  if (outcome === "created") return "added";
  return after && !isOpen(after.state) && fields.some(({ field }) => field === "state") ? "closed" : "changed";
}

/** Whether the plan puts its order among the criticals, or moves it there by its age. */
function ranksAsCritical({ fields, after }: Planned, { severityBand }: Named): boolean {
  const ranks = fields.some(({ field }) => ["severityBand", "reportedAt", "state"].includes(field));
  return severityBand === "critical" && ranks && (after === undefined || isOpen(after.state));
}

/** Criticals come first, since a missing one is what a person most needs to see. */
async function readNamed(queue: Queue, orderIds: readonly string[]): Promise<z.output<typeof listSchema>> {
  const found = orderIds.length > 0 ? (await readOrders(storeOf(queue), orderIds.slice(0, MOST_NAMED))).orders : [];
  const orders = found
    .map(named)
    .sort((one, other) => +(other.severityBand === "critical") - +(one.severityBand === "critical"));
  return { total: orderIds.length, orders };
}

/** Is shown each row of a sync, and then each plan. */
export class Overview {
  private readonly rows = new Map<number, RowNames>();
  private readonly orders = new Map<string, { order: Named; effect: Effect | undefined }>();
  private readonly oldCriticals = new Map<string, Named>();
  private readonly changesToKnown: FileOverview["changesToKnown"] = { total: 0, orders: [] };
  private readonly othersOrders = new Set<string>();

  constructor(private readonly now: number) {}

  addRow(entry: FileEntry): void {
    if ("error" in entry) this.rows.set(entry.place, { orderId: entry.id, vehicle: entry.vehicle });
    else if ("row" in entry) {
      const { orderId, vehicle } = entry.row as RowNames;
      this.rows.set(entry.place, { orderId, vehicle });
    }
  }

  namesAt(line: number): RowNames {
    const { orderId, vehicle } = this.rows.get(line) ?? {};
    return { orderId, vehicle };
  }

  addPlan(planned: Planned): void {
    const { plan, rows, after, review } = planned;
    const earlier = this.orders.get(plan.id);
    // A row that joins an order of the same file is never worse than that order.
    const order = after
      ? named(after)
      : (earlier?.order ?? namedReport(plan.id, reportOf(rows[0] as Planned["rows"][number]), this.now));
    this.orders.set(plan.id, { order, effect: earlier?.effect ?? effectOf(planned) });
    const fields = planned.fields.filter(({ from }) => planned.outcome === "changed" || from !== null);
    if (fields.length > 0 && ++this.changesToKnown.total <= MOST_NAMED)
      this.changesToKnown.orders.push({ ...order, fields });
    const isOld = Date.parse(order.reportedAt) < this.now - OLD_AFTER_DAYS * DAY;
    if (isOld && ranksAsCritical(planned, order)) this.oldCriticals.set(plan.id, order);
    const isSameVehicle = rows.every(({ vehicle = order.vehicle }) => nameKey(vehicle) === nameKey(order.vehicle));
    if (isSameVehicle && review.some(({ reason }) => reason === "other-source")) this.othersOrders.add(plan.id);
  }

  private counts(review: SyncResult["review"]): Pick<FileOverview, "total" | "byBand" | "bySites"> {
    const total = noCounts();
    const byBand = Object.fromEntries(BANDS.map((band) => [band, noCounts()])) as Record<Band, Counts>;
    const bySites = new Map<string, FileOverview["bySites"][number]>();
    function count({ severityBand, sites }: Pick<Named, "severityBand" | "sites">, effect: Effect): void {
      const key = sites.map(nameKey).sort().join("\n");
      const ofSites = bySites.get(key) ?? { sites, counts: noCounts() };
      bySites.set(key, ofSites);
      for (const counts of [total, byBand[severityBand], ofSites.counts]) counts[effect]++;
    }
    for (const { order, effect } of this.orders.values()) if (effect) count(order, effect);
    const left = new Set(review.map(({ orderId }) => orderId));
    for (const [orderId, { order }] of this.orders) if (left.has(orderId)) count(order, "left");
    const most = [...bySites.values()].sort((one, other) => sumOf(other.counts) - sumOf(one.counts));
    return { total, byBand, bySites: most.slice(0, MOST_NAMED) };
  }

  async finish(
    queue: Queue,
    review: SyncResult["review"],
    missing: SyncResult["missing"],
    sourceless: readonly string[],
  ): Promise<Omit<FileOverview, "notices">> {
    const old = [...this.oldCriticals.values()].sort(
      (one, other) => Date.parse(one.reportedAt) - Date.parse(other.reportedAt),
    );
    const { orderIds = [], refused = null } = missing ?? {};
    return {
      ...this.counts(review),
      oldCriticals: { total: old.length, orders: old.slice(0, MOST_NAMED), olderThanDays: OLD_AFTER_DAYS },
      missing: { ...(await readNamed(queue, orderIds)), refused },
      sourceless: { ...(await readNamed(queue, sourceless)), orderIds: sourceless.slice(0, MOST_HANDED_OVER) },
      changesToKnown: this.changesToKnown,
      othersOrders: [...this.othersOrders].slice(0, MOST_HANDED_OVER),
    };
  }
}
