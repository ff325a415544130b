import {
  type Claim,
  type Completion,
  counted,
  demandsOf,
  type Interruption,
  type Mechanic,
  matcherFor,
  type Order,
} from "@bayline/core";
import { type Api, Problem, pathTo } from "../data/api.ts";
import type { Attempt } from "../data/attempt.ts";
import { RESOLUTIONS } from "../words.ts";
import { aboutOrder, act, actForHolder, writeTo } from "./act.ts";
import type { Field, Values } from "./fields.ts";
import { ANY_REASON, REASON, type Task } from "./task.ts";

export function startTask(order: Order): Task {
  async function send(attempt: Attempt): Promise<string> {
    await actForHolder(attempt, order, "start");
    return `${order.mechanic} has started on ${order.vehicle}.`;
  }
  return { verb: "Start", title: `Start ${order.vehicle}`, send };
}

function stillOpenAfter({ order, stillOpen, stillOpenCount }: Completion): string {
  const grave = stillOpen.some((other) => other.severityBand === "critical") ? ", critical among them" : "";
  const rest =
    stillOpenCount > 0 ? ` Still open on ${order.vehicle}: ${counted(stillOpenCount, "order")}${grave}.` : "";
  return `${rest}${order.outOfService ? " This does not clear its out-of-service hold." : ""}`;
}

export function completeTask(order: Order): Task {
  const choices = Object.entries(RESOLUTIONS).map(([value, label]) => ({ value, label }));
  const fields: Field[] = [
    { name: "resolution", label: "How it ended", type: "radio", choices, initial: "repaired" },
    { name: "note", label: "Note", optional: true },
    ...(order.state === "claimed" ? [REASON] : []),
  ];
  async function send(attempt: Attempt, values: Values): Promise<string> {
    return `Completed order ${order.orderId}.${stillOpenAfter(await actForHolder(attempt, order, "complete", values))}`;
  }
  return { verb: "Complete", title: `Complete ${order.vehicle}`, about: aboutOrder(order), fields, send };
}

export function releaseTask(order: Order, hold: Task): Task {
  const again = order.mechanic ? `, so ${order.mechanic} may be given it again at once` : "";
  async function send(attempt: Attempt, values: Values): Promise<string> {
    await actForHolder(attempt, order, "release", values);
    return `${order.vehicle} is back in its old place${again}.`;
  }
  const fields = [order.state === "claimed" ? REASON : ANY_REASON];
  const about = `${aboutOrder(order).replace(/\.$/, "")}. It keeps its place in the queue${again}. If it can't be done now, hold it.`;
  return { verb: "Put back", title: `Put back ${order.vehicle}`, about, fields, instead: hold, send };
}

async function askWhom(api: Api, order: Order): Promise<Field[]> {
  const { mechanics } = await api.get<{ mechanics: Mechanic[] }>("mechanics");
  const reason = { ...REASON, hint: "This goes out of turn, so the record will say who did it and why." };
  if (mechanics.length === 0) return [{ name: "mechanic", label: "Mechanic" }, reason];
  // An override may pass over a mechanic's reserved bands.
  const onDuty = mechanics
    .filter(({ onDuty, name }) => onDuty && name !== order.mechanic)
    .map((mechanic) => ({ ...mechanic, bands: [] }));
  const choices = matcherFor(onDuty)(demandsOf(order))
    .toSorted((one, other) => one.jobs.length - other.jobs.length)
    .map(({ name, site, jobs }) => {
      const load = jobs.length === 0 ? "free" : `busy with ${jobs.map((job) => job.vehicle).join(", ")}`;
      return { value: name, label: `${name} (${site}), ${load}` };
    });
  if (choices[0] === undefined) throw new Problem("Nobody else on duty has this order's site and skills.");
  return [{ name: "mechanic", label: "Mechanic", choices, initial: choices[0].value }, reason];
}

export function assignTask(order: Order): Task {
  const verb = order.state === "assigned" ? "Reassign" : "Assign";
  async function send(attempt: Attempt, values: Values): Promise<string> {
    const claim = await act<Claim>(attempt, order, "assign", values);
    return `${claim.order.mechanic} now has ${order.vehicle}.`;
  }
  const ask = (api: Api): Promise<Field[]> => askWhom(api, order);
  return { verb, kind: "Assign", title: `${verb} ${order.vehicle}`, about: aboutOrder(order), ask, send };
}

export function swapTask({ critical, mechanic, interrupt, alsoInterrupt }: Interruption): Task {
  async function send(attempt: Attempt, values: Values): Promise<string> {
    const body = { ...values, mechanic, interrupt: interrupt.orderId, ifNeeded: true };
    const write = { path: pathTo("orders", critical.orderId, "swap"), body, others: [interrupt, ...alsoInterrupt] };
    const swap = await writeTo<{ interrupted: Order; alsoInterrupted: Order[] }>(attempt, critical, () => write);
    const back = [swap.interrupted, ...swap.alsoInterrupted].map((job) => job.vehicle).join(", ");
    return `${mechanic} now has ${critical.vehicle}. Back in the queue: ${back}.`;
  }
  const jobs = [interrupt, ...alsoInterrupt].map(
    (job) => `${job.vehicle} (${job.severityBand}, ${job.startedAt ? "started" : "not started"})`,
  );
  const about = `Everyone who could take it is busy. ${mechanic} takes it now. Back to the queue: ${jobs.join(", ")}.`;
  return { verb: "Swap", title: `Swap in ${critical.vehicle}`, about, fields: [ANY_REASON], send };
}

export function nextTask({ name }: Mechanic): Task {
  async function send(attempt: Attempt): Promise<string> {
    const claim = await attempt.post<Claim | null>(pathTo("mechanics", name, "next"));
    if (claim) return `${name} now has ${claim.order.vehicle}.`;
    const { reasons } = await attempt.get<{ reasons: string[] }>(pathTo("mechanics", name, "idle"));
    return [`Nothing is waiting that ${name} can take.`, ...reasons].join(" ");
  }
  return { verb: "Next job", title: `Next job for ${name}`, send };
}
