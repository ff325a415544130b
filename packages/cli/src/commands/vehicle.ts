import { counted, ValidationError } from "@bayline/core";
import { Producer, type Whereabouts } from "@bayline/producer";
import type { VehicleReport } from "@bayline/store";
import { type Command, Option } from "commander";
import { addCommand, type WriteOptions } from "../command.ts";
import { withQueue, withQueueToWrite } from "../connection.ts";
import { nowOf } from "../order-flags.ts";
import { printResult, say } from "../terminal/output.ts";
import { formatTime, readTime } from "../times.ts";
import { printOrders } from "../views/order.ts";

interface Options extends WriteOptions {
  away?: boolean;
  until?: string;
  at?: string;
  unknown?: boolean;
  reason?: string;
}

export const NO_CLEARANCE = "Bayline does not certify a repair or clear a vehicle for service.";

async function whereaboutsOf({ away, at, until }: Options, now: number): Promise<Whereabouts> {
  const awayUntil = await readTime("until", until, now);
  if (awayUntil) return { awayUntil };
  return at === undefined ? (away ? "away" : "unknown") : { at };
}

function printReport(report: VehicleReport, now: number): void {
  const { vehicle, site, awayUntil, clashSites, orders } = report;
  const where = {
    away: `Vehicle ${vehicle} is away${awayUntil === null ? "" : ` until ${formatTime(awayUntil)}`}: only its criticals can be claimed.`,
    at: `Vehicle ${vehicle} is at ${site}: no other site is given its routine orders.`,
    unknown: `Vehicle ${vehicle} has no recorded whereabouts.`,
  };
  say(where[report.whereabouts]);
  if (report.visitSite !== null)
    say(`It is on a visit to ${report.visitSite}, so no other site is given its routine orders.`);
  if (clashSites.length > 0) say(`${clashSites.join(" and ")} each have it: record where it is, or put a job back.`);
  const worst = report.hasOutOfService ? "an OUT-OF-SERVICE defect" : report.hasCritical ? "a CRITICAL defect" : "";
  if (orders.length === 0) say("No order is open on it.");
  else {
    say(`It has ${counted(orders.length, "open order")}${worst && `, with ${worst}`}:`);
    printOrders(orders, now);
  }
  say(NO_CLEARANCE);
}

function vehicle(unit: string, options: Options): Promise<void> {
  const { away, at, unknown, until, by, reason } = options;
  if (until !== undefined && !away)
    throw new ValidationError("--until is for a vehicle that is --away", { field: "until" });
  const moves = away || unknown || at !== undefined;
  return (moves ? withQueueToWrite : withQueue)(options, async (queue) => {
    if (moves) await new Producer(queue).locate(unit, await whereaboutsOf(options, await nowOf(queue)), { by, reason });
    const report = await queue.vehicle(unit);
    await printResult(options, report, async () => printReport(report, await nowOf(queue)));
  });
}

export function registerVehicle(program: Command): void {
  addCommand(program, "vehicle <unit>", {
    summary: "show a vehicle's open orders, or record where it is",
    examples: ["bayline vehicle 00601", "bayline vehicle 00417 --away --until 2d", "bayline vehicle 00417 --at reno"],
    writes: true,
    fields: { where: "--at", awayUntil: "--until" },
  })
    .addOption(
      new Option("--away", "its routine orders age, but are not given out; unstarted ones go back").conflicts([
        "at",
        "unknown",
      ]),
    )
    .option("--until <time>", "with --away: when it is back, such as 2d or 2027-03-01")
    .addOption(
      new Option("--at <site>", "no other site is given its routine orders until it is recorded elsewhere").conflicts(
        "unknown",
      ),
    )
    .option("--unknown", "forget where it is, which limits nothing")
    .option("--reason <text>", "why, for the history")
    .action(vehicle);
}
