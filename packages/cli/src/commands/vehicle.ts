import { counted } from "@bayline/core";
import { Producer, type Whereabouts } from "@bayline/producer";
import type { VehicleReport } from "@bayline/store";
import { type Command, Option } from "commander";
import { addCommand, type WriteOptions } from "../command.ts";
import { withQueue, withQueueToWrite } from "../connection.ts";
import { nowOf } from "../order-flags.ts";
import { printResult, say } from "../terminal/output.ts";
import { printOrders } from "../views/order.ts";

interface Options extends WriteOptions {
  away?: boolean;
  at?: string;
  unknown?: boolean;
  reason?: string;
}

export const NO_CLEARANCE = "Bayline does not certify a repair or clear a vehicle for service.";

function whereaboutsOf({ away, at, unknown }: Options): Whereabouts | undefined {
  if (at !== undefined) return { at };
  return away ? "away" : unknown ? "unknown" : undefined;
}

function printReport(report: VehicleReport, now: number): void {
  const { vehicle, site, orders } = report;
  const where = {
    away: `Vehicle ${vehicle} is away: only its criticals can be claimed.`,
    at: `Vehicle ${vehicle} is at ${site}: its orders that name no site are claimed only there.`,
    unknown: `Vehicle ${vehicle} has no recorded whereabouts.`,
  };
  say(where[report.whereabouts]);
  if (report.visitSite !== null)
    say(`It is on a visit to ${report.visitSite}, so no other site is given its routine orders.`);
  const worst = report.hasOutOfService ? "an OUT-OF-SERVICE defect" : report.hasCritical ? "a CRITICAL defect" : "";
  if (orders.length === 0) say("No order is open on it.");
  else {
    say(`It has ${counted(orders.length, "open order")}${worst && `, with ${worst}`}:`);
    printOrders(orders, now);
  }
  say(NO_CLEARANCE);
}

function vehicle(unit: string, options: Options): Promise<void> {
  const where = whereaboutsOf(options);
  const { by, reason } = options;
  return (where ? withQueueToWrite : withQueue)(options, async (queue) => {
    if (where) await new Producer(queue).locate(unit, where, { by, reason });
    const report = await queue.vehicle(unit);
    await printResult(options, report, async () => printReport(report, await nowOf(queue)));
  });
}

export function registerVehicle(program: Command): void {
  addCommand(program, "vehicle <unit>", {
    summary: "show a vehicle's open orders, or record where it is",
    examples: ["bayline vehicle 00601", "bayline vehicle 00417 --away", "bayline vehicle 00417 --at reno"],
    writes: true,
    fields: { where: "--at" },
  })
    .addOption(new Option("--away", "its routine orders age, but are not claimed").conflicts(["at", "unknown"]))
    .addOption(new Option("--at <site>", "its orders that name no site are claimed only there").conflicts("unknown"))
    .option("--unknown", "forget where it is, which limits nothing")
    .option("--reason <text>", "why, for the history")
    .action(vehicle);
}
