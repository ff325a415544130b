import { z } from "zod";
import { type Band, bandOfScore, CRITICAL_SCORE, isWorse } from "./bands.ts";
import { ValidationError } from "./errors.ts";
import { shapeOf } from "./fields.ts";
import { checkData } from "./json.ts";
import { LIMITS } from "./limits.ts";
import { parse } from "./parse.ts";
import { invalid, refusal } from "./refusals/index.ts";
import { timeSchema } from "./time.ts";

export type ClockKind = "server" | "manual";

/** An order as it goes in. */
export const orderSchema = z.strictObject(shapeOf("input", {}), { error: "must be an object" });

/** An order with no `data` reads as null, so it may be left out only where its type allows null. */
export type OrderInput<Data = unknown> = z.input<typeof orderSchema> &
  (null extends Data ? { data?: Data | undefined } : { data: Data });

/** A valid order with its severity settled. Times are epoch milliseconds. */
export type Report = z.output<typeof orderSchema> & { severityBand: Band; outOfService: boolean };

const manualTime = timeSchema(0).nullish();
const manualTimes = { reportedAt: manualTime, slaDeadline: manualTime, notBefore: manualTime };
const schemas = { server: orderSchema, manual: orderSchema.extend(manualTimes) };

/** The fields that `update` changes. `null` returns one to its default. */
export const updateSchema = z.strictObject(shapeOf("input", { editable: true })).partial();
export type OrderUpdate<Data = unknown> = z.input<typeof updateSchema> & { data?: Data | undefined };
export type Update = z.output<typeof updateSchema>;

const updateSchemas = { server: updateSchema, manual: updateSchema.extend(manualTimes) };

/** Repeated names count once, so a list may be this many times its limit before it is refused unread. */
const ROOM_FOR_REPEATS = 100;

function checkLists(input: unknown, room: number): void {
  const { sites, skills } = (input ?? {}) as { sites?: unknown; skills?: unknown };
  if (Array.isArray(sites) && sites.length > LIMITS.sitesPerOrder * room) {
    throw refusal("tooManySites", {});
  }
  if (Array.isArray(skills) && skills.length > LIMITS.skillsPerOrder * room) {
    throw refusal("tooManySkills", {});
  }
}

function parseWithinLimits<Fields extends Update>(schema: z.ZodType<Fields>, input: unknown, subject: string): Fields {
  checkLists(input, ROOM_FOR_REPEATS);
  const fields = parse(schema, input, subject);
  checkLists(fields, 1);
  if (fields.data !== undefined) checkData(fields.data);
  return fields;
}

/** Validates an order and settles its band. Throws `VALIDATION` or `LIMIT`. */
export function parseOrder(input: unknown, clock: ClockKind = "server"): Report {
  const order = parseWithinLimits(schemas[clock], input, "an order");
  if (order.hardDeadline && typeof order.slaDeadline !== "number") throw refusal("hardWithoutDate", {});
  const score = order.severityScore ?? undefined;
  order.outOfService ??= false;
  if (order.outOfService) {
    order.severityBand = "critical";
    if (score !== undefined) order.severityScore = Math.max(score, CRITICAL_SCORE);
  } else if (score !== undefined) {
    const band = bandOfScore(score);
    order.severityBand ??= band;
    if (isWorse(band, order.severityBand)) {
      throw refusal("bandBelowScore", { given: order.severityBand, score, band });
    }
  } else if (!order.severityBand) {
    throw refusal("noSeverity", {});
  }
  return order as Report;
}

export function parseUpdate(input: unknown, clock: ClockKind): Update {
  const update = parseWithinLimits(updateSchemas[clock], input, "an update");
  if (Object.values(update).every((value) => value === undefined)) {
    throw new ValidationError(`the update is empty: give one of ${Object.keys(updateSchema.shape).join(", ")}`);
  }
  if (update.reportedAt === null) throw invalid("reportedAt", "must be a time, since every order has one");
  return update;
}
