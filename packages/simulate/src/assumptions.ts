import {
  counted,
  describeShifts,
  formatDuration,
  headStartStepsOf,
  MAX_DURATION,
  MINUTE,
  type Policy,
  toIso,
  weeklyHoursOf,
} from "@bayline/core";
import type { Planned, Schedule } from "./arrivals.ts";
import type { Settings } from "./options.ts";
import { sitesOf } from "./staff.ts";

function after(ms: number): string {
  return ms >= MAX_DURATION ? "never" : `after ${formatDuration(ms)}`;
}

function policySentence(policy: Policy): string {
  const slas = [policy.criticalSlaMs, policy.majorSlaMs, policy.minorSlaMs].map(formatDuration);
  const [step] = headStartStepsOf(policy);
  const isHeadStartFelt = step !== undefined && policy.minorEscalatesAfterMs < MAX_DURATION;
  return (
    `A major escalates ${after(policy.majorEscalatesAfterMs)}. A minor rises ${after(policy.minorRisesAfterMs)} and escalates ${after(policy.minorEscalatesAfterMs)}. ` +
    (isHeadStartFelt
      ? `An escalated major has a head start of ${formatDuration(step.headStart)} on minors, which doubles whenever its age does. `
      : "") +
    `Unless an order has its own deadline, the SLA is ${slas[0]} for a critical, ${slas[1]} for a major and ${slas[2]} for a minor.`
  );
}

function staffSentence({ mechanics, roster, reserve }: Settings, arrivals: readonly Planned[]): string {
  const anywhere = "An order that names no site goes to any of them.";
  if (roster)
    return `The roster has ${counted(roster.length, "mechanic")}, with their sites, skills and bands. ${anywhere}`;
  const sites = sitesOf(arrivals).length;
  const crew = mechanics === undefined ? "the mechanics that it was found to need" : counted(mechanics, "mechanic");
  const reserved = reserve.map(({ bands, mechanics: count }) => `${count} for ${bands.join(" and ")} orders`);
  return [
    `${sites === 1 ? "One site has" : `Each of ${sites} sites has`} ${crew}, with every skill.`,
    ...(reserved.length > 0 ? [`Reserved at each site, and idle otherwise: ${reserved.join("; ")}.`] : []),
    anywhere,
  ].join(" ");
}

function shiftSentence({ roster = [], shift }: Settings): string {
  const { endless } = weeklyHoursOf(shift);
  const own = roster.filter((mechanic) => mechanic.shifts.length > 0).length;
  const hours = endless ? "around the clock, every day" : describeShifts([shift]);
  if (own === 0 && endless) return `Mechanics work ${hours}.`;
  const others = own < roster.length ? `, or else ${hours}` : "";
  return (
    `Mechanics work ${own === 0 ? hours : `their own shifts${others}`}. A job that is open when a shift ends goes on from there, ` +
    "with the same mechanic or another, as on a live roster. Criticals wait for a shift too."
  );
}

/** What the figures rest on, in sentences. */
export function assumptionsOf(
  settings: Settings,
  { arrivals, undated, unestimated, dateOnly }: Schedule & { dateOnly: number },
  policy: Policy,
  repeats: number,
): string[] {
  const [first, last] = [arrivals[0], arrivals.at(-1)].map(
    (arrival) => arrival && `${toIso(arrival.report.reportedAt).slice(0, 16).replace("T", " ")} UTC`,
  );
  const resizes =
    settings.roster !== undefined &&
    (settings.staffFor !== undefined || settings.compare.some(({ add, remove }) => add.length + remove.length > 0));
  return [
    first &&
      `The queue starts empty. Orders arrive at their report times, from ${first} to ${last}, and all are worked to the end.`,
    undated > 0 && `With no report time, ${counted(undated, "order")} arrived at ${last}.`,
    dateOnly > 0 &&
      `With a date alone or a time of midnight, ${counted(dateOnly, "order")} arrived as soon as a mechanic was on duty that day, or at midnight if none was. Their real times would give other waits.`,
    repeats > 0 && `Not counted as orders: ${counted(repeats, "report")} that repeated or joined another.`,
    staffSentence(settings, arrivals),
    resizes &&
      "A mechanic who is added has every skill, and joins the site's smallest shift. One who is taken away is from its largest shift, and has the fewest skills.",
    shiftSentence(settings),
    `A job takes exactly its estimate, or ${formatDuration(settings.jobMinutes * MINUTE)} where it has none (${unestimated.toLocaleString("en-US")} of ${arrivals.length.toLocaleString("en-US")}).`,
    "A mechanic works on one job at a time and is never interrupted. Parts and vehicles are always at hand, and nothing is put on hold.",
    policySentence(policy),
    "A wait runs from the report to the start of work, closed hours included. An SLA is breached when the work is not done before the deadline. Orders count in their stored band, whatever lane they reach.",
    `A visit is a truck being pulled in, and in every run a truck is at one site at a time. A site ${policy.finishVisits ? "finishes" : "does not finish"} a truck's other orders while it is in.`,
    '"First come, first served" goes by report time, then file order: it reserves nobody, and finishes no truck out of turn. "No aging" goes by band, then age.',
  ].filter((sentence): sentence is string => typeof sentence === "string");
}
