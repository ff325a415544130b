// A plan, cut into the days of the browser's calendar and into shops.
import { HOUR, nameKey, type Plan } from "@bayline/core";
import { localTime } from "../../tasks/fields.ts";

type Job = Plan["jobs"][number];

export interface Span {
  from: number;
  to: number;
}

/** One mechanic's day. A job has a bar for each spell on duty in which it is worked. */
export interface Row {
  name: string;
  onDuty: Span[];
  bars: (Span & { job: Job })[];
}

export interface ShopDay {
  site: string;
  rows: Row[];
  bringIn: Plan["bringIn"];
}

export interface Day extends Span {
  /** Such as "2026-03-01". */
  id: string;
  shops: ShopDay[];
}

/** A job in hand may have used up its estimate, so it needs some of the past to be seen at all. */
const LOOK_BACK_MS = HOUR;

function spanOf(from: string, to: string): Span {
  return { from: Date.parse(from), to: Date.parse(to) };
}

function within(outer: Span, spans: readonly Span[]): Span[] {
  return spans
    .map(({ from, to }) => ({ from: Math.max(from, outer.from), to: Math.min(to, outer.to) }))
    .filter(({ from, to }) => from < to);
}

function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    groups.set(keyOf(item), group);
    group.push(item);
  }
  return groups;
}

function shopsOn(day: Span, plan: Plan, jobsByName: Map<string, Job[]>): ShopDay[] {
  function rowOf({ name, site, onDuty: spells }: Plan["mechanics"][number]): Row {
    const onDuty = within(
      day,
      spells.map(({ from, to }) => spanOf(from, to)),
    );
    const now = Date.parse(plan.from);
    const shown = onDuty.map(({ from, to }) => ({
      from: from === now ? Math.max(day.from, now - LOOK_BACK_MS) : from,
      to,
    }));
    const jobs = jobsByName.get(name)?.filter((job) => job.site === site) ?? [];
    const bars = jobs.flatMap((job) =>
      within(spanOf(job.startsAt, job.endsAt), shown).map((span) => ({ ...span, job })),
    );
    return { name, onDuty, bars };
  }
  const calls = plan.bringIn.filter(({ by }) => Date.parse(by) >= day.from && Date.parse(by) < day.to);
  const callsBySite = groupBy(calls, ({ site }) => nameKey(site));
  return Array.from(
    groupBy(plan.mechanics, ({ site }) => nameKey(site)),
    ([key, crew]) => ({ site: crew[0]?.site ?? key, rows: crew.map(rowOf), bringIn: callsBySite.get(key) ?? [] }),
  );
}

/** The plan ends part of the way through its last day, which would look half empty. So that one is left out. */
export function daysOf(plan: Plan): Day[] {
  const jobsByName = groupBy(plan.jobs, ({ mechanic }) => mechanic);
  const midnight = (days: number): number => new Date(plan.from).setHours(24 * days, 0, 0, 0);
  const days: Day[] = [];
  for (let place = 0; midnight(place + 1) <= Date.parse(plan.to); place++) {
    const span = { from: midnight(place), to: midnight(place + 1) };
    days.push({ ...span, id: localTime(span.from).slice(0, 10), shops: shopsOn(span, plan, jobsByName) });
  }
  return days;
}

export function hasWork({ rows, bringIn }: ShopDay): boolean {
  return bringIn.length > 0 || rows.some(({ bars }) => bars.length > 0);
}
