// How much of tomorrow's call-in list is really worked tomorrow, on a file of orders.
import { calendars, DAY, HOUR, Pace } from "../../packages/core/src/index.ts";
import { type Planned, scheduleOf } from "../../packages/simulate/src/arrivals.ts";
import { type Arrival, optionsSchema } from "../../packages/simulate/src/options.ts";
import { Replay } from "../../packages/simulate/src/replay.ts";
import { scenariosOf } from "../../packages/simulate/src/scenarios.ts";

/** It comes round to every day of the week. */
const EVERY_MS = 4 * DAY;

export interface CallIns {
  days: number;
  listed: number;
  /** Of those listed. */
  worked: number;
  /** All the trucks that were pulled in on those days, listed or not. */
  pulledIn: number;
}

/** A replay of the orders that were known one afternoon is that day's plan. The replay of them all is what then happened. */
export async function measureCallIns(
  orders: Arrival[],
  mechanics: number,
  timezone: string,
  from: number,
): Promise<CallIns> {
  const settings = optionsSchema.parse({ mechanics, shift: { hours: "07:00-15:30", days: "mon-fri", timezone } });
  const bench = { shift: settings.shift, calendarOf: calendars(), pace: new Pace() };
  const { arrivals } = await scheduleOf(orders, settings.jobMinutes, bench.pace);
  const [scenario] = scenariosOf(settings, arrivals);
  async function jobsOf(known: Planned[]): Promise<{ truck: string; givenAt: number; isNewVisit: boolean }[]> {
    const replay = new Replay(scenario, known, bench);
    await replay.run();
    return replay.floor.jobs.map((job) => ({ ...job, truck: `${job.order.vehicle.name}\n${job.mechanic.site.name}` }));
  }
  const happened = await jobsOf(arrivals);
  const calendar = bench.calendarOf([settings.shift]);
  const found = { days: 0, listed: 0, worked: 0, pulledIn: 0 };
  for (let day = from; day < (arrivals.at(-1)?.report.reportedAt ?? 0); day += EVERY_MS) {
    const { opens, closes } = calendar.spellFrom(day);
    if (opens - day > DAY) continue;
    const planned = await jobsOf(arrivals.filter(({ report }) => report.reportedAt <= opens - 15 * HOUR));
    const [plan = [], real = []] = [planned, happened].map((jobs) =>
      jobs.filter(({ givenAt }) => givenAt >= opens && givenAt < closes),
    );
    const listed = plan.filter(({ isNewVisit }) => isNewVisit);
    found.days++;
    found.listed += listed.length;
    found.worked += listed.filter(({ truck }) => real.some((job) => job.truck === truck)).length;
    found.pulledIn += real.filter(({ isNewVisit }) => isNewVisit).length;
  }
  return found;
}
