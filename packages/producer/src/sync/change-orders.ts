// Reads and plans the orders that a sync's rows already have.
import { BaylineError, isOpen } from "@bayline/core";
import { type ComparedOrder, type KnownRow, readCompared, readLastRows } from "@bayline/store";
import { type LastRow, parseLastRow } from "./last-row.ts";
import { onlyReportOf, Past, pastReportOf } from "./past.ts";
import { differingOf, type Known, type Planned, planOrder, type Situation } from "./plan.ts";
import { compareRows, type Row } from "./row.ts";
import type { Run } from "./run.ts";

/** Orders read and planned together. The fewer, the less likely that someone changes one before its plan is written. */
const ORDERS_AT_ONCE = 50;

async function readPast({ queue, store }: Run, known: Known[]): Promise<Past> {
  const first = known[0] as Known;
  const reports = first.order.amended
    ? (await queue.reports(first.order.orderId)).map(pastReportOf)
    : [onlyReportOf(first)];
  const lastRows = new Map<string, LastRow>(known.map(({ row, lastRow }) => [row.id, parseLastRow(lastRow)]));
  const others = [...new Set(reports.map(({ report }) => report.orderId))].filter((id) => !lastRows.has(id));
  const found = others.length > 0 ? (await readLastRows(store, others)).known : [];
  for (const [index, one] of found.entries()) {
    lastRows.set(others[index] as string, parseLastRow(typeof one === "object" ? one.lastRow : ""));
  }
  return new Past(reports, lastRows);
}

/** The order's past, with its history. */
export async function withHistory(
  run: Run,
  { order }: Pick<ComparedOrder, "order">,
  past: Past = new Past([], new Map()),
): Promise<Past> {
  const [archive, events] = await Promise.all([run.archive(), run.queue.history(order.orderId)]);
  return new Past(past.reports, past.lastRows, archive.withInferences({ order, events }).events);
}

function planFor({ planning }: Run, situation: Situation): Planned[] {
  const all = planOrder(situation, planning);
  const isImport = situation.known.every(({ row }) => row.addsOnly && row.place !== null);
  if (isImport) (all[0] as Planned).differing = differingOf(situation, planning, all[0] as Planned);
  return all;
}

/** Undefined if its rows are refused. */
function attempt(run: Run, situation: Situation): Planned[] | undefined {
  try {
    return planFor(run, situation);
  } catch (error) {
    if (!(error instanceof BaylineError)) throw error;
    run.refuse(
      situation.known.map(({ row }) => row),
      error,
      situation.known[0]?.order,
    );
    return undefined;
  }
}

/** Plans an order, and plans it again with its history if the first plan asked for that. */
async function planSituation(run: Run, situation: Situation): Promise<Planned[]> {
  const { known, past } = situation;
  const planned = attempt(run, situation);
  if (!planned || !past.isHistoryWanted) return planned ?? [];
  return attempt(run, { ...situation, past: await withHistory(run, known[0] as Known, past) }) ?? [];
}

/** An open order's plan depends on no other's, so each is made as soon as it has been read. */
async function planOpen(run: Run, known: Known[]): Promise<Planned[]> {
  return planSituation(run, { known, past: await readPast(run, known) });
}

/** A closed order may reopen only if no other is open for its defect, which an earlier plan may have changed. */
async function planClosed(run: Run, groups: Known[][]): Promise<Planned[]> {
  const orders = groups.map((known) => (known[0] as Known).order);
  const [open, pasts] = await Promise.all([
    run.readOpen(orders),
    Promise.all(groups.map((known) => readPast(run, known))),
  ]);
  const all: Planned[] = [];
  for (const [index, known] of groups.entries()) {
    const [first, past] = [known[0] as Known, pasts[index] as Past];
    const target = first.order.defectKey === null ? undefined : run.targetAmong(open[index] ?? [], first.order);
    const rival = target && { ...target.order, defectKey: first.order.defectKey };
    for (const one of await planSituation(run, { known, past, rival })) {
      run.expect(one);
      all.push(one);
    }
  }
  return all;
}

async function changeSome(run: Run, groups: Row[][]): Promise<void> {
  const compared = (
    await readCompared(
      run.store,
      groups.flatMap((rows) => rows.map(({ id }) => id)),
    )
  ).values();
  const read = groups.map((rows) => rows.map((row) => ({ ...compared.next().value, row }) as Known));
  const isOrderOpen = ([first]: Known[]): boolean => isOpen((first as Known).order.state);
  const planned = (await Promise.all(read.filter(isOrderOpen).map((known) => planOpen(run, known)))).flat();
  for (const one of planned) run.expect(one);
  planned.push(
    ...(await planClosed(
      run,
      read.filter((known) => !isOrderOpen(known)),
    )),
  );
  await run.carryOut(planned, new Map(read.map(([first]) => [first?.order.orderId as string, (first as Known).order])));
}

/** Open orders go first, so that a closed one can reopen in the place of one that the same sync closes. */
export async function changeOrders(run: Run, changed: Iterable<{ row: Row; known: KnownRow }>): Promise<void> {
  const [open, closed] = [new Map<string, Row[]>(), new Map<string, Row[]>()];
  for (const { row, known } of changed) {
    const groups = known.isOpen ? open : closed;
    if (!groups.get(known.orderId)?.push(row)) groups.set(known.orderId, [row]);
  }
  const sorted = (groups: Map<string, Row[]>): Row[][] => [...groups.values()].map((rows) => rows.sort(compareRows));
  const worstFirst = sorted(closed).sort(([one], [other]) => compareRows(one as Row, other as Row));
  for (const groups of [sorted(open), worstFirst]) {
    for (let first = 0; first < groups.length; first += ORDERS_AT_ONCE) {
      await changeSome(run, groups.slice(first, first + ORDERS_AT_ONCE));
    }
  }
}
