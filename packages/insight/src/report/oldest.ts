import { toIso } from "@bayline/core";
import type { Archive } from "@bayline/store";
import type { Period } from "./period.ts";
import type { OldOrder } from "./schema.ts";
import type { SiteNames } from "./site-names.ts";
import { compareText, hoursOf } from "./tally.ts";
import { type SitedStage, stageBefore, type Timeline } from "./timeline.ts";

export const LISTED = 10;
const SUMMARY_CHARACTERS = 200;

/** A summary may run to pages, and the list has a line for it. */
function shortened(summary: string | null): string | null {
  const characters = [...(summary ?? "")];
  return characters.length > SUMMARY_CHARACTERS ? `${characters.slice(0, SUMMARY_CHARACTERS - 1).join("")}…` : summary;
}

/** Keeps the oldest of the orders that were open when a period ended. */
export class OldestOpen {
  private readonly kept: { timeline: Timeline; stage: SitedStage }[] = [];

  constructor(
    private readonly period: Period,
    private readonly names: SiteNames,
  ) {}

  add(timeline: Timeline): void {
    if (timeline.reportedAt > (this.kept[LISTED - 1]?.timeline.reportedAt ?? Number.POSITIVE_INFINITY)) return;
    const stage = stageBefore(timeline, this.period.before);
    if (stage === undefined || stage.standing === "closed" || !this.names.covers(stage.sites)) return;
    this.kept.push({ timeline, stage });
    this.kept.sort(
      ({ timeline: one }, { timeline: other }) =>
        one.reportedAt - other.reportedAt || compareText(one.orderId, other.orderId),
    );
    this.kept.splice(LISTED);
  }

  async list(archive: Archive): Promise<OldOrder[]> {
    const ids = this.kept.map(({ timeline }) => timeline.orderId);
    // An order that has since gone to another site is that site's, and so are its words.
    const orders = (await archive.orders(ids)).filter(
      ({ sites }) => sites.length === 0 || sites.some((site) => this.names.includes(site)),
    );
    return this.kept.map(({ timeline: { orderId, vehicle, reportedAt }, stage }) => ({
      orderId,
      vehicle,
      band: stage.band,
      sites: stage.sites.filter((site) => this.names.includes(site)),
      summary: shortened(orders.find((order) => order.orderId === orderId)?.summary ?? null),
      reportedAt: toIso(reportedAt),
      ageHours: hoursOf(this.period.end - reportedAt),
      late: stage.deadline <= this.period.end,
    }));
  }
}
