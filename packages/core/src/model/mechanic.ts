// A mechanic's duty and work. It must agree with duty.lua. A spell is an unbroken stretch on duty.

import { BANDS } from "../bands.ts";
import type { Calendar, Spell } from "../calendar.ts";
import type { MechanicTerms } from "../roster.ts";
import { nameKey } from "../text.ts";
import { DAY, MINUTE } from "../time.ts";
import { NEVER } from "./agenda.ts";
import { isCritical } from "./order.ts";
import type { Duty, FloorMechanic, Job, OrderTerms, Site } from "./records.ts";

export const USUAL_DUTY: Duty = { onUntil: 0, offUntil: 0, staysOn: true, workedMs: 0, workedFrom: 0 };

const NO_SPELL: Spell = { opens: NEVER, closes: NEVER };

export function newMechanic(
  terms: MechanicTerms,
  site: Site,
  calendar: Calendar,
  duty: Duty,
  now: number,
): FloorMechanic {
  const mechanic: FloorMechanic = {
    key: nameKey(terms.name),
    terms,
    site,
    skills: new Set(terms.skills.map(nameKey)),
    bands: terms.bands.length > 0 ? terms.bands : BANDS,
    calendar,
    duty,
    spell: NO_SPELL,
    onDuty: false,
    workedMs: duty.workedMs,
    workedFrom: duty.workedFrom,
    jobs: [],
    workingSince: undefined,
  };
  mechanic.spell = spellFrom(mechanic, now);
  setOnDuty(mechanic, mechanic.spell.opens <= now);
  return mechanic;
}

/** When their duty next changes, or their job is done. */
export function nextChangeOf(mechanic: FloorMechanic): number {
  if (!mechanic.onDuty) return mechanic.spell.opens;
  const doneAt =
    mechanic.workingSince === undefined ? NEVER : mechanic.workingSince + (mechanic.jobs[0] as Job).order.leftMs;
  return Math.min(mechanic.spell.closes, doneAt);
}

/** What tying them up would cost the shop: each skill counts for more the fewer there who have it. */
export function scarcityOf(mechanic: FloorMechanic): number {
  let scarcity = 0;
  for (const skill of mechanic.skills) scarcity += Math.floor(1e6 / (mechanic.site.supply.get(skill) as number));
  return scarcity;
}

export function mayTake(mechanic: FloorMechanic, { band, skills }: Pick<OrderTerms, "band" | "skills">): boolean {
  return mechanic.bands.includes(band) && hasSkills(mechanic, skills);
}

export function hasSkills(mechanic: FloorMechanic, skills: readonly string[]): boolean {
  return skills.every((skill) => mechanic.skills.has(skill));
}

/** The spell on duty that is under way at `time`, or else the next. */
export function spellFrom(mechanic: FloorMechanic, time: number): Spell {
  const { onUntil, offUntil, staysOn } = mechanic.duty;
  const from = Math.max(time, onUntil, offUntil);
  const isDueAgain = from < NEVER && (staysOn || mechanic.terms.shifts.length > 0);
  const usual = isDueAgain ? mechanic.calendar.spellFrom(from) : NO_SPELL;
  const opens = Math.max(usual.opens, offUntil);
  if (time < onUntil) return { opens: time, closes: opens <= onUntil ? usual.closes : onUntil };
  return { opens, closes: usual.closes };
}

/** Work is balanced within a spell, so the count of time worked starts again with each. */
export function followDuty(mechanic: FloorMechanic, now: number): void {
  if (mechanic.spell.closes <= now) {
    mechanic.spell = spellFrom(mechanic, now);
    setOnDuty(mechanic, false);
  }
  if (mechanic.onDuty || mechanic.spell.opens > now) return;
  setOnDuty(mechanic, true);
  mechanic.workedMs = 0;
  mechanic.workedFrom = mechanic.spell.opens;
}

/** Off duty, they keep only started routine work, over a break of up to a day or one with no set end. */
export function mayKeep(mechanic: FloorMechanic, { order, startedAt }: Job, now: number): boolean {
  const { opens } = mechanic.spell;
  return mechanic.onDuty || (startedAt !== undefined && !isCritical(order) && (opens === NEVER || opens - now <= DAY));
}

/** Begins or goes on with their first job, if they are on duty. */
export function resumeWork(mechanic: FloorMechanic, now: number): void {
  const [job] = mechanic.jobs;
  if (job === undefined || !mechanic.onDuty || mechanic.workingSince !== undefined) return;
  mechanic.workingSince = now;
  job.startedAt ??= now;
  job.order.firstStartedAt ??= now;
}

/** Counts what they have done so far. Returns their job if that has finished it. */
export function putDownTools(mechanic: FloorMechanic, now: number): Job | undefined {
  const [job] = mechanic.jobs;
  if (job === undefined || mechanic.workingSince === undefined) return undefined;
  job.spentMs += now - mechanic.workingSince;
  job.order.leftMs -= now - mechanic.workingSince;
  mechanic.workingSince = undefined;
  return job.order.leftMs <= 0 ? job : undefined;
}

/** Takes a job from them, done or not. */
export function takeFrom(mechanic: FloorMechanic, job: Job, now: number): void {
  if (job === mechanic.jobs[0]) putDownTools(mechanic, now);
  mechanic.jobs.splice(mechanic.jobs.indexOf(job), 1);
  job.endedAt = now;
  if (job.startedAt === undefined) return;
  mechanic.workedMs += Math.max(0, now - Math.max(job.startedAt, mechanic.workedFrom));
  job.order.partDone = true;
  job.order.workedMinutes += Math.floor(job.spentMs / MINUTE);
}

function setOnDuty(mechanic: FloorMechanic, onDuty: boolean): void {
  if (onDuty === mechanic.onDuty) return;
  mechanic.onDuty = onDuty;
  const { supply } = mechanic.site;
  for (const skill of mechanic.skills) supply.set(skill, (supply.get(skill) ?? 0) + (onDuty ? 1 : -1));
}
