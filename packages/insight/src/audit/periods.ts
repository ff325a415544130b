import { toIso } from "@bayline/core";
import type { Stage } from "../history/stages.ts";
import type { Interval, Period } from "./schema.ts";

export function intervalOf(from: number, to: number): Interval {
  return { from: toIso(from), to: toIso(to), ms: to - from };
}

/** The part of the stages from the order's arrival in the queue to now. Its last closing lasts no time. */
export function inQueue(stages: readonly Stage[], now: number): Stage[] {
  const arrival = Date.parse((stages[0] as Stage).event.at);
  const within = (time: number): number => Math.max(arrival, Math.min(time, now));
  return stages
    .filter(({ from, event }, index) => from <= now || event !== stages[index - 1]?.event)
    .map((stage, index) => {
      const from = index === 0 ? arrival : within(stage.from);
      return { ...stage, from, to: stage.standing === "closed" && stage === stages.at(-1) ? from : within(stage.to) };
    });
}

function factsOf({ standing, cause }: Stage): Omit<Period, keyof Interval> {
  if (cause === undefined) return { standing, by: "clock" };
  const { by, reason, override } = cause;
  const holder = standing === "assigned" ? cause.mechanic : standing === "claimed" ? (cause.holder ?? by) : undefined;
  return { standing, by, ...(holder && { holder }), ...(reason && { reason }), ...(override && { override }) };
}

/** Joins consecutive stages in which the order stood the same way for the same reason, such as one hold. */
export function periodsOf(stages: readonly Stage[]): Period[] {
  const periods: Period[] = [];
  stages.forEach((stage, index) => {
    const [last, before] = [periods.at(-1), stages[index - 1]];
    if (last && before?.standing === stage.standing && before.cause === stage.cause) {
      Object.assign(last, intervalOf(Date.parse(last.from), stage.to));
    } else periods.push({ ...intervalOf(stage.from, stage.to), ...factsOf(stage) });
  });
  // An assignment is a claim and a handover in one step.
  return periods.filter(
    ({ standing, ms }, index) => !(standing === "claimed" && ms === 0 && periods[index + 1]?.standing === "assigned"),
  );
}
