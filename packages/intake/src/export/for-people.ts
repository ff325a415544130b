// An export that is to be read, sorted and filtered in a spreadsheet: the board's words, and the reader's own clock.
import { setImmediate as letOthersRun } from "node:timers/promises";
import {
  capital,
  dataInWords,
  eventInWords,
  isObject,
  LABELS,
  type Order,
  type QueueEvent,
  ROW_LABELS,
  SECOND,
  type Times,
  valueInWords,
  whoIs,
} from "@bayline/core";
import { Zone } from "../values/zone.ts";
import { type Cell, workbookOf } from "./workbook.ts";

type Columns<Item> = [heading: string, cell: (item: Item) => Cell | undefined][];

/** A program may put different names in each order's `data`, which would give columns without end. */
const MOST_OWN_COLUMNS = 30;
const ORDERS_A_TURN = 2000;

/** In whole seconds. A spreadsheet would round a deadline of 23:59:59.999 up, and show it on the next day. */
function timeIn(zone: Zone, time: string | null): Cell {
  return time === null ? null : { wallTime: zone.wallTime(Math.floor(Date.parse(time) / SECOND) * SECOND) };
}

function timesIn(zone: Zone): Times {
  const moment = (time: string): string =>
    new Date(zone.wallTime(Date.parse(time))).toISOString().slice(0, 16).replace("T", " ");
  return { moment, day: (time) => moment(time).slice(0, 10), since: (time) => `since ${moment(time)}` };
}

function yesOrNo(flag: boolean): string {
  return flag ? "Yes" : "No";
}

function orderColumns(zone: Zone): Columns<Order> {
  const times = timesIn(zone);
  return [
    [LABELS.orderId, ({ orderId }) => orderId],
    [LABELS.vehicle, ({ vehicle }) => vehicle],
    [LABELS.summary, ({ summary }) => summary],
    [LABELS.severityBand, ({ severityBand }) => capital(severityBand)],
    [LABELS.outOfService, ({ outOfService }) => yesOrNo(outOfService)],
    [LABELS.sites, ({ sites }) => sites.join("; ") || "Any"],
    [ROW_LABELS.status as string, ({ state }) => capital(valueInWords("state", state, times))],
    ["Mechanic", ({ mechanic }) => mechanic],
    [LABELS.reportedAt, ({ reportedAt }) => timeIn(zone, reportedAt)],
    [LABELS.slaDeadline, ({ slaDeadline }) => timeIn(zone, slaDeadline)],
    [LABELS.hardDeadline, ({ hardDeadline }) => yesOrNo(hardDeadline)],
    [ROW_LABELS.closedAt as string, ({ closedAt }) => timeIn(zone, closedAt)],
    [ROW_LABELS.closedBy as string, ({ closedBy }) => closedBy && whoIs(closedBy)],
    [LABELS.skills, ({ skills }) => skills.join("; ") || null],
    [LABELS.estimatedMinutes, ({ estimatedMinutes }) => estimatedMinutes],
    ["Reason", ({ reason }) => reason],
    ["Note", ({ note }) => note],
  ];
}

function ownCell({ data }: Order, name: string): Cell {
  const value = isObject(data) && Object.hasOwn(data, name) ? data[name] : null;
  return value === null || typeof value === "number" ? value : dataInWords(value);
}

/** The other columns of the shop's own spreadsheet, which `data` has kept. */
async function ownColumns(orders: readonly Order[], taken: string[]): Promise<Columns<Order>> {
  const names = new Set<string>();
  for (const [index, { data }] of orders.entries()) {
    if (index % ORDERS_A_TURN === 0) await letOthersRun();
    for (const name of isObject(data) ? Object.keys(data) : []) if (names.size < MOST_OWN_COLUMNS) names.add(name);
  }
  return [...names].map((name) => [taken.includes(name) ? `${name} (as sent)` : name, (order) => ownCell(order, name)]);
}

async function* rowsOf<Item>(
  items: Iterable<Item> | AsyncIterable<Item>,
  columns: Columns<Item>,
): AsyncGenerator<Cell[]> {
  yield columns.map(([heading]) => heading);
  for await (const item of items) yield columns.map(([, cell]) => cell(item) ?? null);
}

export async function ordersForPeople(orders: readonly Order[], timezone: string): Promise<Buffer> {
  const known = orderColumns(new Zone(timezone));
  const own = await ownColumns(
    orders,
    known.map(([heading]) => heading),
  );
  return workbookOf({ Orders: rowsOf(orders, [...known, ...own]) });
}

export function eventsForPeople(events: AsyncIterable<QueueEvent>, timezone: string): Promise<Buffer> {
  const zone = new Zone(timezone);
  const times = timesIn(zone);
  const columns: Columns<QueueEvent> = [
    ["Time", ({ at }) => timeIn(zone, at)],
    [LABELS.orderId, ({ orderId }) => orderId],
    [LABELS.vehicle, ({ vehicle }) => vehicle],
    [LABELS.sites, ({ site, sites }) => sites?.join("; ") ?? site],
    [LABELS.severityBand, ({ band }) => band && capital(band)],
    ["What happened", (event) => capital(eventInWords(event, times))],
    ["Mechanic", ({ mechanic }) => mechanic],
    ["By", ({ by }) => whoIs(by)],
    ["Reason", ({ reason }) => reason],
    ["Note", ({ note }) => note],
  ];
  return workbookOf({ Changes: rowsOf(events, columns) });
}
