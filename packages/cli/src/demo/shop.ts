import { counted, InvalidStateError } from "@bayline/core";
import { Assigner, Roster } from "@bayline/floor";
import { nowOf } from "../order-flags.ts";
import { printAssignments } from "../views/order.ts";
import { roadCall, SAMPLE_MECHANICS, sampleOrders } from "./fleet.ts";
import { BACKLOG } from "./ordering.ts";
import type { Theatre } from "./theatre.ts";

export async function assignment(theatre: Theatre): Promise<object> {
  await theatre.begin("Mechanics get the next day's work");
  const { queue, producer } = theatre;
  const roster = new Roster(queue);
  for (const mechanic of SAMPLE_MECHANICS) await roster.add(mechanic);
  const added = await producer.enqueueMany(sampleOrders(await nowOf(queue), 12, BACKLOG));
  const assigned = await new Assigner(queue, { name: "assigner" }).pass();
  theatre.say(
    `${counted(SAMPLE_MECHANICS.length, "mechanic")} come on duty, and ${counted(added.length, "order")} arrive. ` +
      "The best go out first, one each, within each mechanic's shop and skills:",
  );
  theatre.show(() => printAssignments(assigned));
  return {
    assigned: assigned.map(({ orderId, mechanic }) => ({ orderId, mechanic })),
  };
}

export async function swap(theatre: Theatre): Promise<object> {
  await theatre.begin("A critical interrupts routine work");
  const { queue, producer } = theatre;
  const { orderId } = await producer.enqueue(roadCall("RO-903", "T-52", "Brake hose chafed through"));
  const [advice] = await new Roster(queue).interruptions();
  if (advice === undefined) throw new InvalidStateError("the demo expected a job to interrupt");
  theatre.say(
    `${orderId}, a chafed brake hose, is critical, and nobody at reno who may work on brakes is free. ` +
      `Bayline names the job to interrupt: ${advice.mechanic}'s ${advice.interrupt.orderId}, a ${advice.interrupt.severityBand}.`,
  );
  const { order, interrupted } = await new Assigner(queue, { name: "foreman" }).swap(orderId);
  const place = await theatre.placeOf(interrupted.orderId);
  theatre.say(
    `The foreman swaps them in one step: ${order.mechanic} has ${orderId}, ` +
      `and ${interrupted.orderId} waits again in place ${place}.`,
  );
  return { orderId, mechanic: order.mechanic, interrupted: interrupted.orderId, place };
}
