import { counted, type Interruption, type Order } from "@bayline/core";
import { Roster } from "@bayline/floor";
import { ORDER_KINDS, type Queue, readAttention, type Stats, storeOf } from "@bayline/store";
import type { SharedOptions } from "../command.ts";
import { figure, harmless, paint, wrap } from "../terminal/text.ts";
import { commandLine } from "./command-line.ts";

/** A line for what a list of waiting orders would not show. */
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
  const others = alsoInterrupt.length === 0 ? "" : `, with ${namesOf(alsoInterrupt.map(withHolder))}`;
  const job = `${mechanic}'s ${interrupt.orderId} (${interrupt.severityBand}, ${progress})${others}`;
  return {
    text: `Critical ${critical.orderId} waits, and all who could take it are busy. The best job to interrupt is ${job}:`,
    command: commandLine(options, "swap", ["--interrupt", interrupt.orderId], critical.orderId),
  };
}

function withHolder({ orderId, holder }: Order): string {
  return `${orderId} (${holder})`;
}

function namesOf(names: readonly string[], total: number = names.length): string {
  const named = names.slice(0, NAMED);
  return named.join(", ") + (total > named.length ? ` and ${figure(total - named.length)} more` : "");
}

/** The orders that need a person, then the criticals that are in hand, and then the swaps on offer. */
export async function readAlerts(queue: Queue, stats: Stats, scope: Scope, waits?: Interruption[]): Promise<Alert[]> {
  const { sites } = scope;
  async function aboutAttention(): Promise<Alert[]> {
    const { items, kinds } = await readAttention(storeOf(queue), { sites, kinds: ORDER_KINDS, limit: NAMED });
    return kinds.flatMap(({ kind, total, heading }) => {
      const names = items.filter((item) => item.kind === kind).map(({ brief }) => brief);
      return names.length === 0 ? [] : { text: `${heading}: ${namesOf(names, total)}` };
    });
  }
  async function aboutCriticals(state: "assigned" | "claimed"): Promise<Alert[]> {
    const total = stats.bands.critical[state];
    const orders = total === 0 ? [] : await queue.list({ state, bands: ["critical"], sites, limit: NAMED });
    const text = `${counted(total, "critical")} ${state}: ${namesOf(orders.map(withHolder), total)}`;
    return orders.length === 0 ? [] : [{ text }];
  }
  async function aboutInterruptions(): Promise<Alert[]> {
    if (stats.bands.critical.waiting === 0) return [];
    const all = waits ?? (await new Roster(queue).interruptions({ sites }));
    const alerts = all.slice(0, NAMED).map((one) => interruptionAlert(one, scope));
    const more = all.length - alerts.length;
    return more === 0 ? alerts : [...alerts, { text: `${counted(more, "more critical")} could be swapped in too.` }];
  }
  const alerts = await Promise.all([
    aboutAttention(),
    aboutCriticals("assigned"),
    aboutCriticals("claimed"),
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
