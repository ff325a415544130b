import { type Band, isOpen, type KeptReport, type Order, type RetuneResult } from "@bayline/core";
import { isOwn, type Shop } from "../context.ts";
import { Problem, pathTo, type Query } from "../data/api.ts";
import type { Attempt } from "../data/attempt.ts";
import { endedHold, LABELS, standingOf, whoIs } from "../words.ts";
import { aboutOrder, act, actForHolder, writeTo } from "./act.ts";
import { BAND_CHOICES } from "./details.ts";
import { editTask } from "./edit.ts";
import type { Field, Values } from "./fields.ts";
import { assignTask, completeTask, releaseTask, startTask, swapTask } from "./floor.ts";
import { ANY_REASON, NO_CHANGE, REASON, type Task } from "./task.ts";

const SKIPS: Record<RetuneResult["skipped"][number]["reason"], string> = {
  unknown: "This order no longer exists.",
  closed: "This order has been closed.",
  "out-of-service": "An out-of-service order stays critical.",
};

/** A hold that is changed starts from its reason and its end, so that changing one keeps the other. */
function holdTask(order: Order, { snapshot }: Shop): Task {
  const held = order.deferredFor === "hold" ? order : undefined;
  const hint = "Blank: until someone resumes it.";
  const fields: Field[] = [
    { ...REASON, initial: held?.reason },
    { name: "until", label: "Until", type: "datetime-local", optional: true, initial: held?.deferredUntil, hint },
  ];
  // When two shops both have a job on the truck, neither can say alone whether it stays.
  if (order.startedAt !== null && order.takenAt !== null && order.clashSites.length === 0) {
    const choices = [
      { value: "stays", label: `Yes, at ${order.takenAt}` },
      { value: "leaves", label: "No, it leaves" },
    ];
    const about = "If it stays, no other site is given its routine work until someone records that it has left.";
    fields.push({ name: "vehicleStays", label: "Does the truck stay?", type: "radio", choices, hint: about });
  }
  async function send(attempt: Attempt, { vehicleStays, ...typed }: Values): Promise<string> {
    const values: Values = { ...typed, vehicleStays: vehicleStays && vehicleStays === "stays" };
    if (held?.reason === values.reason && held?.deferredUntil === (values.until ?? null)) return NO_CHANGE;
    return `${order.vehicle}: ${standingOf(await actForHolder(attempt, order, "defer", values), snapshot.now)}.`;
  }
  const [verb, title] = held ? ["Change hold", "Change hold on"] : ["Hold", "Hold"];
  return { verb, kind: "Hold", title: `${title} ${order.vehicle}`, about: aboutOrder(order), fields, send };
}

function resumeTask(order: Order): Task {
  async function send(attempt: Attempt): Promise<string> {
    await act(attempt, order, "resume");
    return `${order.vehicle} is back in its old place.`;
  }
  return { verb: "Resume", title: `Resume ${order.vehicle}`, send };
}

function severityTask(order: Order): Task {
  const { orderId, vehicle } = order;
  async function send(attempt: Attempt, values: Values): Promise<string> {
    const seen = attempt.toldOf ?? order;
    const [before, severityBand] = [seen.severityBand, values.severityBand as Band];
    if (severityBand === before) throw new Problem(`It is ${before} already.`, { field: "severityBand" });
    const body = { changes: [{ orderId, severityBand }], reason: values.reason };
    const { skipped } = await writeTo<RetuneResult>(attempt, order, () => ({ path: "retunes", body }));
    if (skipped[0]) throw new Problem(SKIPS[skipped[0].reason], { field: "severityBand" });
    const wasHeld = seen.deferredFor === "hold";
    const after = wasHeld ? await attempt.get<Order>(pathTo("orders", orderId)).catch(() => seen) : seen;
    return `Order ${orderId} was ${before}, and is now ${severityBand}.${endedHold(seen, after)}`;
  }
  const intent = ({ severityBand }: Values): Query => ({ changes: orderId, severityBand: severityBand as Band });
  const fields: Field[] = [
    {
      name: "severityBand",
      label: LABELS.severityBand,
      type: "radio",
      choices: BAND_CHOICES,
      initial: order.severityBand,
    },
    REASON,
  ];
  const about = "For a severity that is wrong. The order keeps its age. To rush a truck, assign it instead.";
  return { verb: "Change severity", title: `Change severity of ${vehicle}`, about, fields, intent, send };
}

/** Unlike other writes, a note is not refused when the order has changed meanwhile. */
function noteTask(order: Order): Task {
  async function send(attempt: Attempt, values: Values): Promise<string> {
    await attempt.post(pathTo("orders", order.orderId, "note"), values);
    return `Noted on order ${order.orderId}.`;
  }
  const fields = [{ name: "note", label: "Note" }];
  return { verb: "Note", title: `Note on ${order.vehicle}`, about: `Order ${order.orderId}`, fields, send };
}

function cancelTask(order: Order): Task {
  const { orderId, vehicle, holder, summary, outOfService } = order;
  async function send(attempt: Attempt, values: Values): Promise<string> {
    // By now the person has agreed to cancel all its reports, and the write is refused if another has come since.
    const cancelled = await act(attempt, order, "cancel", { ...values, force: true });
    return `Cancelled order ${orderId}.${cancelled.outOfService ? " This does not clear its out-of-service hold." : ""}`;
  }
  const intent = (): Query => ({ cancels: orderId });
  const what = [summary, outOfService && "out of service"].filter(Boolean).join(", ");
  const taken = holder ? `, and takes it from ${whoIs(holder)}` : "";
  const about = `This closes order ${orderId}${what && ` (${what})`} with no repair${taken}. You can reopen it from a search.`;
  return { verb: "Cancel order", title: `Cancel order on ${vehicle}`, about, fields: [REASON], intent, send };
}

export function withdrawTask({ orderId }: Order, report: KeptReport): Task {
  const stays = "stays open, and keeps its severity and any out-of-service flag until someone changes them";
  async function send(attempt: Attempt, values: Values): Promise<string> {
    await attempt.post(pathTo("orders", report.orderId, "cancel"), values);
    return `Withdrew report ${report.orderId}. Order ${orderId} ${stays}.`;
  }
  const about = `For a report that was a mistake. Order ${orderId} ${stays}.`;
  return { verb: "Withdraw", title: `Withdraw report ${report.orderId}`, about, fields: [REASON], send };
}

function reopenTask(order: Order): Task {
  async function send(attempt: Attempt, values: Values): Promise<string> {
    await act(attempt, order, "reopen", values);
    return `Reopened order ${order.orderId}. It keeps its age.`;
  }
  return { verb: "Reopen", title: `Reopen ${order.vehicle}`, about: aboutOrder(order), fields: [ANY_REASON], send };
}

function ownTasksFor(job: Order, shop: Shop): Task[] {
  const start = job.startedAt === null ? [startTask(job)] : [];
  return [...start, completeTask(job), holdTask(job, shop), noteTask(job), releaseTask(job, holdTask(job, shop))];
}

/** The buttons for an order, the likeliest first. */
export function tasksFor(order: Order, shop: Shop): Task[] {
  const { rights, snapshot } = shop;
  const { state } = order;
  if (state === "assigned" && isOwn(shop.session, order.mechanic)) return ownTasksFor(order, shop);
  if (!rights.orders) return rights.add ? [noteTask(order)] : [];
  if (!isOpen(state)) return [noteTask(order), reopenTask(order)];
  const isHeld = state === "assigned" || state === "claimed";
  const offer = snapshot.interruptions.find(({ critical }) => critical.orderId === order.orderId);
  const floor = [
    state === "waiting" && offer && swapTask(offer),
    state === "assigned" && order.startedAt === null && startTask(order),
    ...(isHeld
      ? [completeTask(order), releaseTask(order, holdTask(order, shop)), assignTask(order)]
      : [assignTask(order), completeTask(order)]),
  ];
  return [
    (state === "deferred" || state === "parked") && resumeTask(order),
    ...(rights.floor ? floor : []),
    (rights.floor || !isHeld) && holdTask(order, shop),
    !order.outOfService && severityTask(order),
    editTask(order, shop),
    noteTask(order),
    cancelTask(order),
  ].filter((task): task is Task => Boolean(task));
}
