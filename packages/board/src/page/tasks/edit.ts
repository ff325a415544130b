import type { Order, OrderUpdate } from "@bayline/core";
import type { Shop } from "../context.ts";
import { Problem, pathTo, type Query } from "../data/api.ts";
import type { Attempt } from "../data/attempt.ts";
import { differences, endedHold } from "../words.ts";
import { aboutOrder, writeTo } from "./act.ts";
import { orderFields } from "./details.ts";
import { changesIn, type Values } from "./fields.ts";
import { ANY_REASON, NO_CHANGE, type Task } from "./task.ts";

/** A record, so that a field that the API comes to let people correct can't be left off the form. */
const EDITABLE: Record<keyof OrderUpdate, true> = {
  vehicle: true,
  summary: true,
  outOfService: true,
  sites: true,
  skills: true,
  estimatedMinutes: true,
  slaDeadline: true,
  hardDeadline: true,
  reportedAt: true,
  notBefore: true,
  data: true,
};

const RARE = ["reportedAt", "notBefore", "data"];

/** Only a new order may leave its time of report blank. */
const REPORTED_AT = { optional: false, hint: "Its wait counts from then." };

/** Only what the person changed is sent, and only what the server then holds is said to have changed. */
export function editTask(order: Order, shop: Shop): Task {
  const { orderId, vehicle } = order;
  const fields = orderFields(shop)
    .filter(({ name }) => name in EDITABLE)
    .map((field) => ({
      ...field,
      initial: order[field.name as keyof Order],
      rare: RARE.includes(field.name),
      ...(field.name === "reportedAt" && REPORTED_AT),
    }));

  async function send(attempt: Attempt, values: Values): Promise<string> {
    const changes = changesIn(values, fields);
    if (Object.keys(changes).length === 0) return NO_CHANGE;
    if (changes.sites === null) changes.sites = shop.session.sites;
    // The deadline shown may come from the policy. To become a hard one, it must be stored on the order.
    if (changes.hardDeadline && !("slaDeadline" in changes)) changes.slaDeadline = order.slaDeadline;
    const before = attempt.toldOf ?? order;
    const lifts = changes.outOfService === false;
    if (lifts && !shop.rights.admin) throw new Problem("Only an admin can take this off.", { field: "outOfService" });
    if (lifts && !values.reason) throw new Problem("Say why it is not out of service.", { field: "reason" });
    const body = { ...changes, reason: values.reason, ...(lifts && { force: true }) };
    const after = await writeTo<Order>(attempt, order, () => ({
      method: "PATCH",
      path: pathTo("orders", orderId),
      body,
    }));
    const changed = differences(before, after, shop.snapshot.now);
    return changed.length === 0
      ? NO_CHANGE
      : `Saved order ${orderId}. ${changed.join(". ")}.${endedHold(before, after)}`;
  }
  function intent(values: Values): Query {
    const { sites, slaDeadline, outOfService } = changesIn(values, fields);
    return { changes: orderId, site: sites, slaDeadline, outOfService } as Query;
  }
  const title = `Edit ${vehicle}`;
  return {
    verb: "Edit",
    confirm: "Save",
    title,
    about: aboutOrder(order),
    fields: [...fields, ANY_REASON],
    intent,
    send,
  };
}
