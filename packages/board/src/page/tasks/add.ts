import type { Enqueued, Order } from "@bayline/core";
import type { Page } from "@bayline/store";
import { isOwn, type Shop } from "../context.ts";
import { type Api, hasCode, isInDoubt, Problem, pathTo, type Query, withQuery } from "../data/api.ts";
import { type Attempt, randomName } from "../data/attempt.ts";
import { endedHold, standingOf } from "../words.ts";
import { likeliestSite, orderFields } from "./details.ts";
import type { Field, Values } from "./fields.ts";
import type { Task } from "./task.ts";

const MOST_OFFERED = 12;

/** To the API, a known number is a new report on that order, which may raise it. Here it is more likely a slip. */
async function requireNewNumber(attempt: Attempt, orderId: string, now: number): Promise<void> {
  const known = await attempt.get<Order>(pathTo("orders", orderId)).catch((error) => {
    if (!hasCode(error, "NOT_FOUND")) throw error;
  });
  if (!known) return;
  const what = [known.vehicle, known.summary, known.severityBand].filter(Boolean).join(", ");
  const message = `There is already an order ${orderId} (${what}). ${standingOf(known, now)}. Nothing was added or changed.`;
  throw new Problem(message, { field: "orderId", orderId });
}

async function openOrdersOn(api: Api, vehicle: string): Promise<Order[]> {
  return (await api.get<Page>("orders", { vehicle, state: "open" })).orders;
}

async function offerOpenOrders(api: Api, vehicle: string): Promise<Field[]> {
  const orders = (await openOrdersOn(api, vehicle)).slice(0, MOST_OFFERED);
  if (orders.length === 0) return [];
  const choices = [
    { value: "", label: "No, it is a new defect" },
    ...orders.map(({ orderId, summary }) => ({ value: orderId, label: `${orderId}: ${summary ?? "no description"}` })),
  ];
  const label = "Is it one of its open orders?";
  return [{ name: "joins", label, type: "radio", choices, initial: "", optional: true }];
}

function outcomeOfMerge(before: Order | undefined, after: Order): string {
  const severityOf = (order: Order): string => (order.outOfService ? "out of service" : order.severityBand);
  const raised = before && severityOf(before) !== severityOf(after) ? `, and raised it to ${severityOf(after)}` : "";
  const hold = before ? endedHold(before, after) : "";
  return `That defect is already open as order ${after.orderId}. Your report was added to it${raised}.${hold}`;
}

function intent(values: Values): Query {
  const { sites, orderId, slaDeadline, vehicle, defectKey, joins, severityBand, severityScore, outOfService } = values;
  const severity = { severityBand, severityScore, outOfService };
  return { site: sites, newId: orderId, slaDeadline, vehicle, defectKey, joins, ...severity } as Query;
}

/** The truck in front of a mechanic. */
function ownVehicle({ snapshot, session }: Shop): string | undefined {
  return snapshot.mechanics.find(({ name }) => isOwn(session, name))?.jobs[0]?.vehicle;
}

export function addTask(shop: Shop, vehicle?: string): Task {
  const site = likeliestSite(shop);
  const initial: Values = { vehicle: vehicle ?? ownVehicle(shop), sites: site ? [site] : undefined };
  const fields = orderFields(shop).map((field) => ({ ...field, initial: initial[field.name] }));
  const madeUp = `B-${randomName(6)}`;
  let unanswered: string | undefined;
  let openBefore: Order[] = [];

  async function send(attempt: Attempt, { joins, ...values }: Values): Promise<string> {
    if (!values.severityBand && !values.outOfService && values.severityScore === undefined) {
      throw new Problem("Choose a severity, or tick out of service.", { field: "severityBand" });
    }
    const order = { ...values, orderId: (values.orderId as string | undefined) ?? madeUp };
    // After a lost answer, an order under this number may be this very one, and sending it again is harmless.
    if (JSON.stringify(order) !== unanswered) {
      await requireNewNumber(attempt, order.orderId, shop.snapshot.now);
      if (joins || values.defectKey) openBefore = await openOrdersOn(attempt, values.vehicle as string);
    }
    try {
      const { orderId } = await attempt.post<Enqueued>(withQuery("orders", { joins } as Query), order);
      if (orderId === order.orderId) return `Added order ${orderId}.`;
      const before = openBefore.find((open) => open.orderId === orderId);
      return outcomeOfMerge(before, await attempt.get(pathTo("orders", orderId)));
    } catch (error) {
      if (isInDoubt(error)) unanswered = JSON.stringify(order);
      throw error;
    }
  }
  const title = vehicle ? `Add order on ${vehicle}` : "Add order";
  const offer = { beneath: "vehicle", fieldsFor: offerOpenOrders };
  return { verb: "Add order", confirm: "Add", title, fields, offer, intent, send };
}
