import {
  formatDuration,
  isOpen,
  type Lane,
  nameKey,
  type Order,
  SAME_VISIT,
  siteOfVehicle,
  stateInWords,
} from "@bayline/core";
import type { SharedOptions } from "../command.ts";
import { printResult, say } from "../terminal/output.ts";
import { type Column, printTable } from "../terminal/table.ts";
import type { Style } from "../terminal/text.ts";
import { TIMES } from "../times.ts";

const LANE_STYLES: Partial<Record<Lane, Style>> = { critical: "red", escalated: "yellow" };

/** "RO-1 (critical, out of service, vehicle 00601)". */
export function describeOrder({ orderId, severityBand, outOfService, vehicle }: Order): string {
  return `${orderId} (${severityBand}, ${outOfService ? "out of service, " : ""}vehicle ${vehicle})`;
}

export function describeState(order: Order): string {
  return stateInWords(order, TIMES);
}

/** Whether its truck is in a shop that is not its one site. */
function isInOtherShop(order: Order): boolean {
  const { sites, state } = order;
  const site = siteOfVehicle(order);
  return site !== null && state !== "assigned" && (sites.length !== 1 || nameKey(sites[0] ?? "") !== nameKey(site));
}

/** What about an order needs a person's eye, in a word each. */
function flagsOf(order: Order, now: number): string[] {
  const flags = {
    OOS: order.outOfService,
    stuck: order.stuck,
    unserviceable: order.unserviceable,
    "not-started": order.startOverdue,
    "hard-deadline": order.hardDeadline && isOpen(order.state),
    "part-done": order.partDone && isOpen(order.state),
    "same-visit": order.sameVisit,
    [`in-${siteOfVehicle(order)}`]: isInOtherShop(order),
    clash: order.clashSites.length > 0,
    "not-its-turn": order.vehicleDueElsewhere,
    "off-duty": order.mechanicOffDuty,
    away: order.vehicleAway && isOpen(order.state),
    late: isOpen(order.state) && Date.parse(order.slaDeadline) <= now,
  };
  return Object.entries(flags).flatMap(([flag, applies]) => (applies ? [flag] : []));
}

function shortState({ state, deferredFor, startedAt, resolution }: Order): string {
  if (state === "deferred") return deferredFor ?? state;
  return state === "assigned" && startedAt !== null ? "started" : (resolution ?? state);
}

/** The columns of a table of orders. `mixed` adds their states, for when they are not all waiting. */
function orderColumns(now: number, mixed: boolean): Column<Order>[] {
  function ageOf({ closedAt, agesFrom }: Order): string {
    return formatDuration(Math.max(0, (closedAt === null ? now : Date.parse(closedAt)) - Date.parse(agesFrom)));
  }
  return [
    { title: "ORDER", value: (order) => order.orderId },
    { title: "VEHICLE", value: (order) => order.vehicle },
    {
      title: "LANE",
      value: (order) => (mixed ? null : order.lane),
      style: (order) => LANE_STYLES[order.lane],
    },
    {
      title: "BAND",
      value: (order) => order.severityBand,
      style: (order) => LANE_STYLES[order.severityBand],
    },
    { title: "STATE", value: (order) => (mixed ? shortState(order) : null) },
    { title: "HOLDER", value: (order) => order.mechanic ?? order.holder, shrinksTo: 12 },
    { title: "AGE", value: ageOf },
    { title: "FLAGS", value: (order) => flagsOf(order, now).join(" "), style: () => "yellow" },
    { title: "SITE", value: (order) => order.sites.join(", "), shrinksTo: 8, optional: true },
    { title: "REASON", value: (order) => order.reason, shrinksTo: 12, optional: true },
    { title: "SUMMARY", value: (order) => order.summary, shrinksTo: 12, optional: true },
    { title: "SKILLS", value: (order) => order.skills.join(", "), shrinksTo: 8, optional: true },
  ];
}

export function printOrders(orders: readonly Order[], now: number): void {
  const mixed = orders.some(({ state }) => state !== "waiting");
  printTable(orders, orderColumns(now, mixed));
}

/** The result of a command that changed one order: what was done, and how the order now stands. */
export function printChanged(options: SharedOptions, done: string, order: Order): Promise<void> {
  const stands = isOpen(order.state) ? ` It is ${describeState(order)}.` : "";
  return printResult(options, order, () => say(`${done} ${describeOrder(order)}.${stands}`));
}

/** What a mechanic should know of a job that they are given. */
function remarksOn({ sameVisit, partDone, clashSites }: Order): string {
  const where =
    clashSites.length > 0 && `truck at ${clashSites[0]}, with a job at ${clashSites.slice(1).join(" and ")}`;
  return [sameVisit && SAME_VISIT, partDone && "part done", where].filter(Boolean).join(", ");
}

export function describeAssignment(order: Order): string {
  const remarks = remarksOn(order) && ` (${remarksOn(order)})`;
  return `Assigned ${describeOrder(order)} to ${order.mechanic}${remarks}${order.summary ? `: ${order.summary}` : "."}`;
}

export function printAssignments(orders: readonly Order[]): void {
  printTable(orders, [
    { title: "MECHANIC", value: (order) => order.mechanic },
    { title: "ORDER", value: (order) => order.orderId },
    { title: "VEHICLE", value: (order) => order.vehicle },
    { title: "BAND", value: (order) => order.severityBand },
    { title: "NOTE", value: remarksOn },
    { title: "SKILLS", value: (order) => order.skills.join(", "), shrinksTo: 10, optional: true },
    { title: "SUMMARY", value: (order) => order.summary, shrinksTo: 12, optional: true },
  ]);
}
