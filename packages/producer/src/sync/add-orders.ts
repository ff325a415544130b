// Reads and plans for the rows that have no order yet.
import { setImmediate as nextTurn } from "node:timers/promises";
import { BaylineError, type Report } from "@bayline/core";
import { withHistory } from "./change-orders.ts";
import type { Planned } from "./plan.ts";
import { planArrival, planRow, type Target } from "./plan-new.ts";
import { compareRows, type Row } from "./row.ts";
import { keyOfDefect, type Run } from "./run.ts";

/** Rows are planned a page at a time, while Redis is still storing the pages before. */
const PAGE_SIZE = 400;
const PAGES_IN_FLIGHT = 3;

/** The rows of each defect, worst first, in the order in which the defects first come. */
function byDefect(rows: Iterable<Row>): Row[][] {
  const [groups, ofDefect] = [[] as Row[][], new Map<string, Row[]>()];
  for (const row of rows) {
    const report = row.report as Report;
    const key = report.defectKey ? keyOfDefect(report) : undefined;
    if (key !== undefined && ofDefect.get(key)?.push(row)) continue;
    groups.push([row]);
    if (key !== undefined) ofDefect.set(key, groups.at(-1) as Row[]);
  }
  for (const group of ofDefect.values()) group.sort(compareRows);
  return groups;
}

/** For each defect that has one, its open order. */
async function readTargets(run: Run, groups: Row[][]): Promise<Map<Row[], Target>> {
  const targets = new Map<Row[], Target>();
  const named = groups.filter(([row]) => row?.report?.defectKey);
  const defects = named.map(([row]) => row?.report as Report);
  for (const [index, stored] of (await run.readOpen(defects)).entries()) {
    const found = run.targetAmong(stored, defects[index] as Report);
    if (!found) continue;
    const isHeld = found.order.deferredFor === "hold";
    const isHeldBySync = isHeld && (found.isHeldBySync ?? (await withHistory(run, found)).wasLastBySync("deferred"));
    targets.set(named[index] as Row[], { ...found, isHeldBySync });
  }
  return targets;
}

function planDefect(run: Run, rows: Row[], target: Target | undefined, now: number): Planned[] {
  const all: Planned[] = [];
  for (const row of rows) {
    try {
      all.push(planRow(row, target?.order.orderId ?? all[0]?.plan.id ?? row.id, run.planning, now));
    } catch (error) {
      if (!(error instanceof BaylineError)) throw error;
      run.refuse([row], error);
    }
  }
  if (all.length > 0) planArrival(all, target, now);
  return all;
}

export async function addOrders(run: Run, rows: Iterable<Row>): Promise<void> {
  const groups = byDefect(rows);
  if (groups.length === 0) return;
  const [targets, { now }] = await Promise.all([readTargets(run, groups), run.queue.info()]);
  const writes: Promise<void>[] = [];
  try {
    for (let next = 0; next < groups.length; ) {
      const page: Planned[] = [];
      while (next < groups.length && page.length < PAGE_SIZE) {
        const group = groups[next++] as Row[];
        for (const planned of planDefect(run, group, targets.get(group), Date.parse(now))) page.push(planned);
      }
      writes.push(run.carryOut(page));
      // A failure is thrown when this write is awaited. Until then it must not count as an unhandled rejection.
      writes.at(-1)?.catch(() => {});
      await (writes.length >= PAGES_IN_FLIGHT ? writes.shift() : undefined);
      await nextTurn();
    }
    await Promise.all(writes);
  } finally {
    await Promise.allSettled(writes);
  }
}
