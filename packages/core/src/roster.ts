import { z } from "zod";
import { BANDS, type Band } from "./bands.ts";
import { ValidationError } from "./errors.ts";
import { bandSchema } from "./fields.ts";
import { anOrderSchema, type Order, ordersSchema } from "./order.ts";
import { describeShifts, shiftSchema, shiftsSchema } from "./shift.ts";
import { boundedList, nameKey, nameSchema, namesSchema } from "./text.ts";
import { MINUTE } from "./time.ts";

/** A critical that has been with a mechanic this long without being started is flagged, since they may be absent. */
export const START_WITHIN_MS = 30 * MINUTE;

const CAPACITY = "must be a whole number from 1 to 100";

export const skillsSchema = namesSchema.refine((skills) => skills.length <= 256, {
  error: "must have at most 256 names",
});

export const mechanicFieldsSchema = z.strictObject({
  name: nameSchema,
  site: nameSchema.describe("The mechanic gets work only for this site, or for any site."),
  skills: skillsSchema.default([]).describe("The mechanic gets only work that needs no other skill. Default: none."),
  bands: boundedList(z.array(bandSchema)).default([]).describe("Reserves the mechanic for these bands. Default: all."),
  capacity: z
    .int(CAPACITY)
    .min(1, CAPACITY)
    .max(100, CAPACITY)
    .default(1)
    .describe("Jobs at once. Default: 1, since a critical waits behind every job that is already handed out."),
  shift: shiftSchema.nullish().describe("When they are on duty. Default: none, so on duty until taken off."),
  shifts: shiftsSchema.optional().describe("In place of `shift`, for one who works several patterns."),
});

export const mechanicSchema = mechanicFieldsSchema
  // An entry that was read from the roster has both.
  .refine(({ shift, shifts }) => !shift || !shifts || describeShifts([shift]) === describeShifts(shifts.slice(0, 1)), {
    path: ["shift"],
    error: "is not the first of shifts: give only one of the two",
  })
  .transform(({ shift, shifts, ...terms }) => ({ ...terms, shifts: shifts ?? (shift ? [shift] : []) }));
export type MechanicInput = z.input<typeof mechanicSchema>;

/** Who a mechanic is, and what they may take and when. */
export type MechanicTerms = z.output<typeof mechanicSchema>;

/** Whom an order is given to. */
export const personSchema = z.strictObject({
  mechanic: nameSchema,
  site: nameSchema.optional().describe("Where they work, for someone who is not on the roster."),
  skills: skillsSchema.optional().describe("Their skills, for someone who is not on the roster."),
});
export type Person = z.output<typeof personSchema>;

const storedShiftSchema = z.object({ hours: z.string(), days: z.string(), timezone: z.string() });

export const mechanicWithJobsSchema = z.object({
  name: z.string(),
  site: z.string(),
  skills: z.array(z.string()),
  bands: z.array(z.enum(BANDS)),
  capacity: z.int(),
  shifts: z.array(storedShiftSchema),
  shift: storedShiftSchema.nullable().describe("The first of `shifts`."),
  onDuty: z.boolean(),
  onUntil: z.iso.datetime().nullable().describe("For one who is on duty: when that ends, if it is set to."),
  offUntil: z.iso.datetime().nullable().describe("For one who is off duty: when they are due, if they are."),
  hasTimeOff: z.boolean().describe("They were taken off duty for some time, and are not just between shifts."),
  minutesWorked: z.number().describe("Since last coming on duty."),
  jobs: ordersSchema,
});
export type Mechanic = z.output<typeof mechanicWithJobsSchema>;

export const rosterChangeSchema = z.object({
  mechanic: mechanicWithJobsSchema.describe("As the change has left them."),
  released: ordersSchema.describe("Jobs that went back to their old places in the queue."),
  kept: ordersSchema.describe("Jobs that the mechanic still has."),
});
export type RosterChange = z.output<typeof rosterChangeSchema>;

/** What an order asks of whoever takes it. No sites means any. */
export interface Demands {
  sites: readonly string[];
  skills: readonly string[];
  band: Band;
}

/** An order that names no site is for the site where its vehicle is, if that is known. */
export function demandsOf(order: Order): Demands {
  const sites = order.sites.length === 0 && order.vehicleSite !== null ? [order.vehicleSite] : order.sites;
  return { sites, skills: order.skills, band: order.severityBand };
}

/** Where its vehicle is, by a recorded arrival or a visit. */
export function siteOfVehicle({ vehicleSite, visitSite }: Order): string | null {
  return vehicleSite ?? visitSite;
}

/** Whether the vehicle's absence keeps the order from being claimed. */
export function waitsForVehicle(order: Order): boolean {
  return order.vehicleAway && order.severityBand !== "critical";
}

/** Returns a function that gives those of `mechanics` who may take an order, on duty or not. */
export function matcherFor<Entry extends MechanicTerms>(
  mechanics: readonly Entry[],
): (demands: Demands) => readonly Entry[] {
  const skills = new Map(mechanics.map((mechanic) => [mechanic, new Set(mechanic.skills.map(nameKey))]));
  const bySite = new Map<string, Entry[]>();
  for (const mechanic of mechanics) {
    const site = nameKey(mechanic.site);
    const colleagues = bySite.get(site) ?? [];
    colleagues.push(mechanic);
    bySite.set(site, colleagues);
  }
  function findTakers(demands: Demands): Entry[] {
    const needed = demands.skills.map(nameKey);
    const near =
      demands.sites.length === 0 ? mechanics : demands.sites.flatMap((site) => bySite.get(nameKey(site)) ?? []);
    return near.filter(
      (mechanic) =>
        (mechanic.bands.length === 0 || mechanic.bands.includes(demands.band)) &&
        needed.every((skill) => skills.get(mechanic)?.has(skill) === true),
    );
  }
  // A long queue has few kinds of demand, and the roster is searched once for each.
  const known = new Map<string, Entry[]>();
  return (demands) => {
    const key = JSON.stringify([demands.band, demands.sites, demands.skills]);
    const takers = known.get(key) ?? findTakers(demands);
    known.set(key, takers);
    return takers;
  };
}

export const interruptionSchema = z.object({
  critical: anOrderSchema,
  mechanic: z.string(),
  interrupt: anOrderSchema,
  alsoInterrupt: ordersSchema.describe(
    "The mechanic's other jobs. They go back too, or the critical would wait behind them.",
  ),
});

/** A critical that waits only because everyone who could take it is busy, and the routine job best set aside for it. */
export type Interruption = z.output<typeof interruptionSchema>;

export function requireDistinct(roster: readonly { name: string }[]): void {
  const seen = new Set<string>();
  for (const { name } of roster) {
    if (seen.size === seen.add(nameKey(name)).size) {
      throw new ValidationError(`the roster has ${name} twice: keep one`, { field: "roster" });
    }
  }
}

/** Whether they are on duty, with room for another job. */
export function isFree({ onDuty, jobs, capacity }: Mechanic): boolean {
  return onDuty && jobs.length < capacity;
}
