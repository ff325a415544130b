import { parse, type Shift } from "@bayline/core";
import { findRedis, type OnNotice, startThrowaway } from "@bayline/embedded";
import { connect, type Queue } from "@bayline/store";
import { type Planned, type Refused, scheduleOf } from "./arrivals.ts";
import { assumptionsOf } from "./assumptions.ts";
import { type Backlog, backlogOf } from "./backlog.ts";
import { type Run, runOf } from "./figures.ts";
import { type Arrival, optionsSchema, type Settings, type SimulateOptions } from "./options.ts";
import { type Outcome, Replay } from "./replay.ts";
import { type Scenario, scenariosOf } from "./scenarios.ts";
import { type Question, type Staffing, StaffingSearch } from "./staffing/search.ts";

export interface Simulation {
  /** The chosen settings, the alternatives, then the baselines. */
  runs: [Run, ...Run[]];
  /** With `staffFor`, what each site needs. */
  staffing: Omit<Staffing, "staff"> | undefined;
  assumptions: string[];
  backlog: Backlog;
  /** Arrivals that the queue would not take, under the chosen settings. */
  refused: Refused[];
}

/** Redis runs scripts on one core, so each scenario has a server of its own. */
async function replayAlone(scenario: Scenario, arrivals: readonly Planned[], shift: Shift): Promise<Outcome> {
  const server = await startThrowaway({ durable: false });
  let queue: Queue | undefined;
  try {
    queue = await connect({ redis: server.url, clock: "manual", durability: "relaxed", timeoutMs: 60_000 });
    return await new Replay(queue, scenario, arrivals, shift).run();
  } finally {
    await queue?.close();
    await server.stop();
  }
}

async function findStaffing(
  { staffFor: percent, shift }: Settings,
  chosen: Scenario,
  arrivals: readonly Planned[],
): Promise<Staffing | undefined> {
  if (percent === undefined) return undefined;
  const replay: Question["replay"] = async (staff, some) => (await replayAlone({ ...chosen, staff }, some, shift)).jobs;
  return new StaffingSearch({ percent, arrivals, staff: chosen.staff, shift, replay }).run();
}

/** Replays orders through the real queue, on a Redis that it starts and throws away. The same input gives the same result. */
export async function simulate(
  given: readonly Arrival[],
  options: SimulateOptions,
  onNotice?: OnNotice,
): Promise<Simulation> {
  const settings = parse(optionsSchema, options, "the options");
  const schedule = scheduleOf(given, settings.jobMinutes);
  const { arrivals } = schedule;
  // Where everyone has every skill, skills decide nothing.
  if (settings.roster === undefined) for (const { report } of arrivals) report.skills = null;
  const isStaffGiven = settings.mechanics !== undefined || settings.roster !== undefined;
  // This refuses bad settings before anything is replayed. If the staff is still to be found, so are the alternatives.
  const asked = scenariosOf(isStaffGiven ? settings : { ...settings, compare: [] }, arrivals);
  // Once, since it may have to fetch Redis.
  await findRedis(onNotice);

  const searching = findStaffing(settings, asked[0], arrivals);
  const scenarios = isStaffGiven ? asked : scenariosOf(settings, arrivals, (await searching)?.staff);
  const replays = scenarios.map((scenario) => replayAlone(scenario, arrivals, settings.shift));
  // Each stops its own Redis, so all are let finish before a failure is passed on.
  await Promise.allSettled([searching, ...replays]);
  const [outcomes, found] = [await Promise.all(replays), await searching];

  const runs = outcomes.map((outcome, index) => runOf(scenarios[index] as Scenario, outcome)) as Simulation["runs"];
  const { repeats, refused } = outcomes[0] as Outcome;
  return {
    runs,
    staffing: found && { percent: found.percent, sites: found.sites },
    assumptions: assumptionsOf(settings, schedule, runs[0].policy, repeats),
    backlog: backlogOf(outcomes.map(({ jobs }) => jobs)),
    refused: [...schedule.refused, ...refused],
  };
}
