// The sentences around the report's tables, in every medium.
import { counted } from "@bayline/core";
import type { FleetReport, PeriodReport } from "./schema.ts";

/** How each figure is counted, for a reader who has only the report. */
export const COUNTING_RULES: readonly string[] = [
  "An order counts for the site that worked on it, or else for each site that it names, and once in the total. So sites need not add up to the total.",
  "An order is on time if it was completed before its deadline, and late if it is open once its deadline has come.",
  "A wait runs from the report until the order was first taken, nights and weekends included. It counts in the period of that taking, so an order that is still waiting has none yet.",
  "A vehicle is out of service while it has an open out-of-service order. Orders that overlap count once.",
  "A visit is a truck being pulled in. It lasts while a mechanic of a site has a job on the truck, and for 30 minutes more.",
  "An override is work that a person sent out of turn. A repeat repair is an order for a defect that was repaired in the 30 days before.",
];

/** Days such as "Mar 2 – 8, 2026". */
export function daysLabel({ from, to }: Pick<PeriodReport, "from" | "to">): string {
  const format = new Intl.DateTimeFormat("en-US", { dateStyle: "medium", timeZone: "UTC" });
  return format.formatRange(new Date(from), new Date(to)).replace(/\s/g, " ");
}

/** One sentence on what the report covers. */
export function coverageOf({ queue, onlySites, timezone, previous }: FleetReport): string {
  const sites = onlySites === null ? "All sites" : onlySites.join(", ");
  const { length } = previous.days;
  const before = `${length === 1 ? "day" : counted(length, "day")} before (${daysLabel(previous)})`;
  return `${sites}, in the queue "${queue}", beside the ${before}. Days are those of ${timezone}.`;
}
