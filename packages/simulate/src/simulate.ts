import { calendars, Pace, parse } from "@bayline/core";
import { type Planned, type Refused, scheduleOf } from "./arrivals.ts";
import { assumptionsOf } from "./assumptions.ts";
import { deferToOpening } from "./date-only.ts";
import { runOf } from "./figures.ts";
import type { FinishedJob } from "./job.ts";
import { type Arrival, optionsSchema, type Settings, type SimulateOptions } from "./options.ts";
import { type Bench, type Outcome, Replay } from "./replay.ts";
import { type Scenario, scenariosOf } from "./scenarios.ts";
import type { Run, WhatIf } from "./schema.ts";
import { type Question, type Staffing, StaffingSearch } from "./staffing/search.ts";

export interface Simulation extends Omit<WhatIf, "caveat"> {
  /** Each run's. */
  jobs: FinishedJob[][];
  /** Arrivals that the queue would not take, under the chosen settings. */
  refused: Refused[];
}

async function findStaffing(
  { staffFor: percent }: Settings,
  chosen: Scenario,
  arrivals: readonly Planned[],
  bench: Bench,
): Promise<Staffing | undefined> {
  if (percent === undefined) return undefined;
  const replay: Question["replay"] = async (staff, some) =>
    (await new Replay({ ...chosen, staff }, some, bench).run()).jobs;
  return new StaffingSearch({ percent, arrivals, staff: chosen.staff, bench, replay }).run();
}

/** Replays orders on the model of the floor, pausing often for whatever else the process does. The same input gives the same result. */
export async function simulate(
  given: readonly Arrival[],
  options: SimulateOptions,
  signal?: AbortSignal,
): Promise<Simulation> {
  const settings = parse(optionsSchema, options, "the options");
  const bench = { shift: settings.shift, calendarOf: calendars(), pace: new Pace(signal) };
  const schedule = await scheduleOf(given, settings.jobMinutes, bench.pace);
  const { arrivals } = schedule;
  // Where everyone has every skill, skills decide nothing.
  if (settings.roster === undefined) for (const { report } of arrivals) report.skills = [];
  const dateOnly = schedule.undated >= arrivals.length ? 0 : await deferToOpening(arrivals, settings, bench);
  const isStaffGiven = settings.mechanics !== undefined || settings.roster !== undefined;
  // This refuses bad settings before anything is replayed. If the staff is still to be found, so are the alternatives.
  const asked = scenariosOf(isStaffGiven ? settings : { ...settings, compare: [] }, arrivals);
  const found = await findStaffing(settings, asked[0], arrivals, bench);

  const [outcomes, runs]: [Outcome[], Run[]] = [[], []];
  for (const scenario of isStaffGiven ? asked : scenariosOf(settings, arrivals, found?.staff)) {
    const outcome = await new Replay(scenario, arrivals, bench).run();
    outcomes.push(outcome);
    runs.push(runOf(scenario, outcome));
  }
  const { repeats, refused } = outcomes[0] as Outcome;
  return {
    runs: runs as WhatIf["runs"],
    staffing: found ? { percent: found.percent, sites: found.sites } : null,
    assumptions: assumptionsOf(settings, { ...schedule, dateOnly }, asked[0].policy, repeats),
    jobs: outcomes.map(({ jobs }) => jobs),
    refused: [...schedule.refused, ...refused],
  };
}
