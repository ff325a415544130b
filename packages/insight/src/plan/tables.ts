// The plan's tables, for every medium.
import { anyOf, type Plan, type Times } from "@bayline/core";
import { type Table, tableOf } from "../tables/table.ts";

export const PLAN_CAVEAT =
  "The plan takes every job to last its estimate, and nothing new to be reported. New criticals will move it.";

/** Whoever calls the driver must know if the truck may not be driven in. */
function stateNow({ away, from, outOfService }: Plan["bringIn"][number]): string | null {
  const place = away ? "away" : from && `at ${from}`;
  return [place, outOfService && "out of service"].filter(Boolean).join(", ") || null;
}

type Moments = Pick<Times, "moment">;

export function notesOn({ inHand, completes }: Plan["jobs"][number]): string[] {
  return [...(inHand ? ["in hand"] : []), ...(completes ? [] : ["left unfinished"])];
}

export function atRiskTable(atRisk: Plan["atRisk"], { moment }: Moments): Table {
  return tableOf(atRisk, {
    title: "At risk",
    note: "These will miss a deadline that must be met.",
    columns: [
      { title: "Order", kind: "order", value: ({ orderId }) => orderId },
      { title: "Vehicle", kind: "vehicle", value: ({ vehicle }) => vehicle },
      { title: "Site", kind: "text", value: ({ sites }) => anyOf(sites), optional: true },
      { title: "Deadline", kind: "text", value: ({ deadline }) => moment(deadline) },
      { title: "Why", kind: "text", value: ({ reason }) => reason, shrinksTo: 40 },
    ],
  });
}

export function bringInTable(bringIn: Plan["bringIn"], { moment }: Moments): Table {
  return tableOf(bringIn, {
    title: "Trucks to call in",
    columns: [
      { title: "By", kind: "text", value: ({ by }) => moment(by) },
      { title: "Vehicle", kind: "vehicle", value: ({ vehicle }) => vehicle },
      // The board has a table for each site.
      { title: "Site", kind: "text", value: ({ site }) => site, shrinksTo: 12, only: ["terminal"] },
      { title: "Work", kind: "age", value: ({ minutes }) => minutes / 60 },
      { title: "Orders", kind: "orders", value: ({ orderIds }) => orderIds, shrinksTo: 16 },
      { title: "Now", kind: "text", value: stateNow, shrinksTo: 8, titleIn: { board: "The truck is now" } },
    ],
  });
}

function jobTable(jobs: Plan["jobs"], { moment }: Moments): Table {
  return tableOf(jobs, {
    title: "Jobs",
    columns: [
      { title: "Starts", kind: "text", value: ({ startsAt }) => moment(startsAt) },
      { title: "Ends", kind: "text", value: ({ endsAt }) => moment(endsAt) },
      { title: "Mechanic", kind: "text", value: ({ mechanic }) => mechanic, shrinksTo: 8 },
      { title: "Site", kind: "text", value: ({ site }) => site, optional: true },
      { title: "Order", kind: "order", value: ({ orderId }) => orderId },
      { title: "Vehicle", kind: "vehicle", value: ({ vehicle }) => vehicle },
      { title: "Band", kind: "band", value: ({ severityBand }) => severityBand, optional: true },
      { title: "Note", kind: "text", value: (job) => notesOn(job).join(", "), optional: true },
    ],
  });
}

export function planTables(
  { atRisk, bringIn, jobs }: Plan,
  times: Moments,
): Record<"atRisk" | "bringIn" | "jobs", Table> {
  return { atRisk: atRiskTable(atRisk, times), bringIn: bringInTable(bringIn, times), jobs: jobTable(jobs, times) };
}
