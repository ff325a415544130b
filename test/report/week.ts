import { Assigner, Roster } from "bayline";
import { DAY, HOUR, order, type TestQueue } from "../support/index.ts";

/** The first week of 2026 at two sites, which docs/figures.md reports on. It ends on Thursday 8 January, at 08:00 UTC. */
export async function workWeek({ queue, producer, advance }: TestQueue): Promise<void> {
  const assigner = new Assigner(queue);
  await new Roster(queue).add({ name: "m-12", site: "Reno" });
  await new Roster(queue).add({ name: "m-21", site: "Elko" });
  await advance(8 * HOUR);
  await producer.enqueueMany([
    order("RO-1", "critical", { vehicle: "00601", outOfService: true, sites: ["Reno"], defectKey: "air-leak" }),
    order("RO-2", "major", { vehicle: "00602", sites: ["Reno", "Elko"], summary: "Worn brake pads" }),
    order("RO-3", "minor", { vehicle: "00603", sites: ["Reno"], summary: "Wiper streaks" }),
  ]);
  await advance(HOUR);
  await assigner.pass();
  await advance(2 * HOUR);
  await producer.complete("RO-1", { mechanic: "m-12" });
  await producer.defer("RO-2", { mechanic: "m-21", reason: "Pads on order" });
  await advance(4 * DAY);
  await producer.enqueue(
    order("RO-4", "critical", { vehicle: "00601", outOfService: true, sites: ["Reno"], defectKey: "air-leak" }),
  );
  await advance(3 * HOUR);
  await assigner.next({ mechanic: "m-12" });
  await advance(3 * HOUR);
  await producer.complete("RO-4", { mechanic: "m-12" });
  await advance(2 * DAY + 15 * HOUR);
}
