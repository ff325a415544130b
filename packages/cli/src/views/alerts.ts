import { counted, type Interruption, type Order } from "@bayline/core";
import { Roster } from "@bayline/floor";
import type { ListOptions, Queue, Stats } from "@bayline/store";
import type { SharedOptions } from "../command.ts";
import { figure, harmless, paint, wrap } from "../terminal/text.ts";
import { commandLine } from "./command-line.ts";

/** Something that needs a person, and that a list of waiting orders would not show. */
export interface Alert {
  text: string;
  command?: string;
}

type Scope = SharedOptions & { sites?: readonly string[] | undefined };

const NAMED = 3;

export function interruptionAlert(
  { critical, mechanic, interrupt, alsoInterrupt }: Interruption,
  options: SharedOptions,
): Alert {
  const progress = interrupt.startedAt === null ? "not started" : "started";
  const others = alsoInterrupt.length === 0 ? "" : `, with ${namesOf(alsoInterrupt, alsoInterrupt.length)}`;
  const job = `${mechanic}'s ${interrupt.orderId} (${interrupt.severityBand}, ${progress})${others}`;
  return {
    text: `Critical ${critical.orderId} waits, and all who could take it are busy. The best job to interrupt is ${job}:`,
    command: commandLine(options, "swap", ["--interrupt", interrupt.orderId], critical.orderId),
  };
}

function detailOf({ orderId, state, holder, reason, sites, skills, unserviceable }: Order): string {
  const needs = [sites.join(" or "), ...skills].filter(Boolean).join(", ");
  const detail = unserviceable ? needs : state === "deferred" ? reason : holder;
  return detail ? `${orderId} (${detail})` : orderId;
}

function namesOf(orders: readonly Order[], total: number): string {
  const named = orders.slice(0, NAMED).map(detailOf);
  return named.join(", ") + (total > named.length ? ` and ${figure(total - named.length)} more` : "");
}

export async function readAlerts(queue: Queue, stats: Stats, scope: Scope, waits?: Interruption[]): Promise<Alert[]> {
  const { sites } = scope;
  async function about(total: number, noun: string, trouble: string, filter: ListOptions): Promise<Alert[]> {
    const orders = total === 0 ? [] : await queue.list({ ...filter, sites, limit: NAMED });
    return orders.length === 0 ? [] : [{ text: `${counted(total, noun)} ${trouble}: ${namesOf(orders, total)}` }];
  }
  async function aboutInterruptions(): Promise<Alert[]> {
    if (stats.bands.critical.waiting === 0) return [];
    const all = waits ?? (await new Roster(queue).interruptions({ sites }));
    const alerts = all.slice(0, NAMED).map((one) => interruptionAlert(one, scope));
    const more = all.length - alerts.length;
    return more === 0 ? alerts : [...alerts, { text: `${counted(more, "more critical")} could be swapped in too.` }];
  }
  async function aboutTrucks(): Promise<Alert[]> {
    const orders = await queue.list({ only: "truck-elsewhere", sites, limit: 0 });
    const trouble = "kept waiting 3 days by a truck at another site, or on a truck that two sites have";
    return orders.length === 0
      ? []
      : [{ text: `${counted(orders.length, "order")} ${trouble}: ${namesOf(orders, orders.length)}` }];
  }
  const { critical } = stats.bands;
  const alerts = await Promise.all([
    about(critical.deferred, "critical", "on hold or deferred", { state: "deferred", bands: ["critical"] }),
    about(critical.assigned, "critical", "assigned", { state: "assigned", bands: ["critical"] }),
    about(critical.claimed, "critical", "claimed", { state: "claimed", bands: ["critical"] }),
    about(stats.startOverdue, "critical", "not started after 30 minutes", { only: "start-overdue" }),
    about(stats.stuck, "critical", "stuck, after failing many times", { only: "stuck" }),
    about(stats.parked, "order", "parked until resumed", { state: "parked" }),
    about(stats.unserviceable, "order", "unserviceable by anyone on the roster", { only: "unserviceable" }),
    aboutTrucks(),
    aboutInterruptions(),
  ]);
  return alerts.flat();
}

/** A command is never wrapped, so that it can be copied whole. */
export function alertLines(alerts: readonly Alert[], stream: NodeJS.WriteStream): string[] {
  return alerts.flatMap(({ text, command }) => [
    wrap(harmless(text), paint("yellow", "! ", stream)),
    ...(command ? [`    ${paint("cyan", command, stream)}`] : []),
  ]);
}
