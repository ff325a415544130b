// The fields that are stored under their own names. Which they are follows from core's table.

import {
  DETAIL_FIELDS,
  type Field,
  type FieldWith,
  LIMITS,
  ORDER_FIELDS,
  type Order,
  orderTooLarge,
  type Report,
  shapeOf,
  toIso,
} from "@bayline/core";

/** The other fields, which the compiler then requires record.ts to work out. */
export type WorkedOut = Omit<Order, FieldWith<{ keptIn: string }>>;

type Values = Record<string, unknown>;

const EXTRA_FIELDS = Object.entries(shapeOf("output", { keptIn: "extras" })).map(([name, schema]) => ({
  name,
  isTime: schema.safeParse(toIso(0)).success && !schema.safeParse("text").success,
}));

/** An order with nothing stored. It also gives every order the same order of keys. */
const BLANK: Values = Object.fromEntries(
  Object.entries<Field>(ORDER_FIELDS).map(([name, { output }]) => [
    name,
    [null, false, 0, []].find((absent) => output.safeParse(absent).success),
  ]),
);

/** A report's details as JSON. What is absent or empty is left out. */
export function encodeDetails(report: Report): string {
  const given: Values = {};
  for (const name of DETAIL_FIELDS) {
    const value = report[name];
    if (name === "data" || !(value === null || (Array.isArray(value) && value.length === 0))) given[name] = value;
  }
  const details = JSON.stringify(given);
  if (details.length * 3 > LIMITS.orderBytes && Buffer.byteLength(details) > LIMITS.orderBytes) throw orderTooLarge();
  return details;
}

/** Sets every field of the details on `target`, with its blank value where none was stored. */
export function decodeDetails(details: object, target: Values = {}): Pick<Order, (typeof DETAIL_FIELDS)[number]> {
  for (const name of DETAIL_FIELDS) {
    target[name] = (details as Values)[name] ?? (Array.isArray(BLANK[name]) ? [] : BLANK[name]);
  }
  return target as Order;
}

export function assembleOrder(details: object, extras: object, workedOut: WorkedOut): Order {
  const order: Values = Object.assign({ ...BLANK }, workedOut);
  decodeDetails(details, order);
  for (const { name, isTime } of EXTRA_FIELDS) {
    const value = (extras as Values)[name];
    if (value !== undefined) order[name] = isTime ? toIso(value as number) : value;
  }
  return order as Order;
}
