// Why a report's figures may be short.
import { counted } from "@bayline/core";
import { Temporal } from "temporal-polyfill";
import type { Period } from "./period.ts";

export function noticesFor(
  { current, previous }: { current: Period; previous: Period },
  unknownSites: readonly string[],
  deletedUpTo: string | null,
  dateOnlyClosings: number,
  timezone: string,
): string[] {
  function local(time: number): string {
    const wall = Temporal.Instant.fromEpochMilliseconds(time).toZonedDateTimeISO(timezone).toPlainDateTime();
    return wall.toString({ smallestUnit: "minute" }).replace("T", " ");
  }
  const notices = unknownSites.map(
    (site) => `No order in either period has the site "${site}", and no mechanic does. Check its spelling.`,
  );
  const deletedTo = deletedUpTo === null ? -Infinity : Date.parse(deletedUpTo);
  if (deletedTo >= previous.start) {
    const which = deletedTo >= current.start ? "this period and the one before" : "the period before";
    notices.push(
      `Retention has cut into ${which}: orders that closed up to ${local(deletedTo)} may have been deleted, and no figure counts those.`,
    );
  }
  if (dateOnlyClosings > 0) {
    const dates = counted(dateOnlyClosings, "closing date");
    notices.push(`The hours out of service rest on ${dates} with no time of day, so each may be off by up to a day.`);
  }
  if (current.end < current.before) notices.push(`The period is not over: its figures run to ${local(current.end)}.`);
  return notices;
}
