// The plan's tables, for every medium.
import type { Plan, Times } from "@bayline/core";
import { type Table, tableOf } from "../tables/table.ts";

export const PLAN_CAVEAT =
  "The plan takes every job to last its estimate, and nothing new to be reported. New criticals will move it.";

function whereNow({ away, from }: Plan["bringIn"][number]): string | null {
  return away ? "away" : from && `at ${from}`;
}

function noteOn({ inHand, completes }: Plan["jobs"][number]): string {
  return [inHand && "in hand", !completes && "left unfinished"].filter(Boolean).join(", ");
}

export function planTables(
  { atRisk, bringIn, jobs }: Plan,
  { moment }: Pick<Times, "moment">,
): Record<"atRisk" | "bringIn" | "jobs", Table> {
  return {
    atRisk: tableOf(atRisk, {
      title: "At risk",
      note: "These will miss a deadline that must be met.",
      columns: [
        { title: "Order", kind: "order", value: ({ orderId }) => orderId },
        { title: "Vehicle", kind: "vehicle", value: ({ vehicle }) => vehicle },
        { title: "Deadline", kind: "text", value: ({ deadline }) => moment(deadline) },
        { title: "Why", kind: "text", value: ({ reason }) => reason, shrinksTo: 40 },
      ],
    }),
    bringIn: tableOf(bringIn, {
      title: "Trucks to call in",
      columns: [
        { title: "By", kind: "text", value: ({ by }) => moment(by) },
        { title: "Vehicle", kind: "vehicle", value: ({ vehicle }) => vehicle },
        { title: "Site", kind: "text", value: ({ site }) => site, shrinksTo: 12 },
        { title: "Work", kind: "age", value: ({ minutes }) => minutes / 60 },
        { title: "Orders", kind: "text", value: ({ orderIds }) => orderIds.join(", "), shrinksTo: 16 },
        { title: "Now", kind: "text", value: whereNow, shrinksTo: 8 },
      ],
    }),
    jobs: tableOf(jobs, {
      title: "Jobs",
      columns: [
        { title: "Starts", kind: "text", value: ({ startsAt }) => moment(startsAt) },
        { title: "Ends", kind: "text", value: ({ endsAt }) => moment(endsAt) },
        { title: "Mechanic", kind: "text", value: ({ mechanic }) => mechanic, shrinksTo: 8 },
        { title: "Site", kind: "text", value: ({ site }) => site, optional: true },
        { title: "Order", kind: "order", value: ({ orderId }) => orderId },
        { title: "Vehicle", kind: "vehicle", value: ({ vehicle }) => vehicle },
        { title: "Band", kind: "band", value: ({ severityBand }) => severityBand, optional: true },
        { title: "Note", kind: "text", value: noteOn, optional: true },
      ],
    }),
  };
}
