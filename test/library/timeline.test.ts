import { Assigner, Roster } from "bayline";
import { expect, test } from "vitest";
import { eventInWords, timelineOf } from "../../packages/core/src/index.ts";
import { DAY, HOUR, openQueue, order, START } from "../support/index.ts";

const TIMES = { moment: (time) => time.slice(5, 16), day: (time) => time.slice(5, 10), since: (time) => time };
const DEFECT = { vehicle: "601", defectKey: "brakes" };

/** Each entry's headline, then its effects. */
async function toldOf(queue, orderId) {
  const { history, order } = await queue.explain(orderId);
  return timelineOf(history, order, TIMES).map(({ headline, effects }) => [headline, ...effects]);
}

test("a worse report is told with the raise, the flag, the deadline and the site that it brought, and the hold that it ended", async () => {
  const { queue, producer } = await openQueue();
  await producer.enqueue(order("D1", "minor", { ...DEFECT, sites: ["Boise"] }));
  await producer.defer("D1", { reason: "pads on order" });
  await producer.note("D1", "rang the supplier");
  await producer.enqueue({ ...DEFECT, orderId: "D2", outOfService: true, sites: ["Reno"] });
  expect(await toldOf(queue, "D1")).toEqual([
    ["Added as minor"],
    ["Put on hold"],
    ["Noted"],
    [
      "Reported again as D2",
      "Severity: minor → critical",
      "Marked out of service",
      "Deadline: 01-31T00:00 → 01-01T04:00",
      "Now for Boise or Reno",
      "Its hold ended (pads on order)",
    ],
  ]);
});

test("a report that brings a skill and an earlier time says so, and its withdrawal says what it took back", async () => {
  const { queue, producer } = await openQueue();
  await producer.enqueue(order("D1", "minor", { ...DEFECT, slaDeadline: START + DAY }));
  await producer.enqueue(order("D2", "minor", { ...DEFECT, skills: ["air"], reportedAt: START - HOUR }));
  await producer.cancel("D2", { reason: "wrong truck" });
  expect((await toldOf(queue, "D1")).slice(1)).toEqual([
    ["Reported again as D2", "Time reported: 01-01T00:00 → 12-31T23:00; Skills: none → air"],
    ["Report D2 was withdrawn", "Skills: air → none"],
  ]);
});

test("each change of deadline is told once, with the value that it had then", async () => {
  const { queue, producer } = await openQueue();
  await producer.enqueue(order("A", "minor"));
  await producer.retune([{ orderId: "A", severityBand: "major" }], { reason: "bulletin" });
  await producer.update("A", { slaDeadline: START + 2 * DAY });
  await producer.update("A", { outOfService: true });
  expect((await toldOf(queue, "A")).slice(1)).toEqual([
    ["Severity: minor → major", "Deadline: 01-31T00:00 → 01-04T00:00"],
    ["Deadline: 01-04T00:00 → 01-03T00:00"],
    ["Out of service: no → yes", "Severity: major → critical"],
  ]);
});

test("a hard deadline is told once, by the event that brings it", async () => {
  const { queue, producer } = await openQueue();
  await producer.enqueue(order("A", "minor", { slaDeadline: START + 20 * DAY, hardDeadline: true }));
  await producer.note("A", "inspection booked");
  await producer.update("A", { hardDeadline: false });
  await producer.update("A", { hardDeadline: true });
  await producer.complete("A");
  expect(await toldOf(queue, "A")).toEqual([
    ["Added as minor", "Must be done by 01-21T00:00"],
    ["Noted"],
    ["Hard deadline: yes → no"],
    ["Hard deadline: no → yes"],
    ["Repaired"],
  ]);
});

test("planned work, a pause and their ends are told apart from a hold", async () => {
  const { queue, producer, dispatcher, advance } = await openQueue();
  await producer.enqueue(order("A", "minor", { notBefore: START + DAY }));
  await advance(DAY);
  await dispatcher.fail(await dispatcher.claim(), "no lift");
  await advance(HOUR);
  await dispatcher.claim();
  expect(await toldOf(queue, "A")).toEqual([
    ["Added as minor", "Not due until 01-02T00:00"],
    ["Resumed", "Now due"],
    ["Picked to be handed out"],
    ["Could not be handed out", "Paused after a failure until 01-02T00:00"],
    ["Resumed", "Its pause ended"],
    ["Picked to be handed out"],
  ]);
});

test("a job's timeline says who had it, who lost it, and that it was left part done", async () => {
  const { queue, producer } = await openQueue();
  const [roster, assigner] = [new Roster(queue), new Assigner(queue)];
  for (const name of ["Ann", "Bo"]) await roster.add({ name, site: "Reno" });
  await producer.enqueue(order("A", "major"));
  await assigner.next({ mechanic: "Ann" });
  await producer.start("A", { mechanic: "Ann" });
  await assigner.override("A", { mechanic: "Bo", reason: "Ann is needed" });
  await producer.defer("A", { mechanic: "Bo", reason: "parts", by: "foreman" });
  await producer.complete("A", { resolution: "not-needed" });
  expect((await toldOf(queue, "A")).slice(1)).toEqual([
    ["Given to Ann", "The truck's visit to Reno began"],
    ["Ann started work"],
    ["Given to Bo", "Taken from Ann", "Left part done"],
    ["Put on hold", "Taken from Bo"],
    ["No repair needed"],
  ]);
});

test("events of the roster and of vehicles have their sentences too", async () => {
  const { queue, producer } = await openQueue();
  const roster = new Roster(queue);
  await roster.add({ name: "Ann", site: "Reno" });
  await roster.off("Ann", { until: START + DAY });
  await roster.remove("Ann");
  for (const where of [{ at: "Reno" }, "away", "unknown"]) await producer.locate("601", where);
  const sentences = (await queue.events()).map((event) => eventInWords(event, TIMES));
  expect(sentences).toEqual([
    "Ann is on the roster",
    "Ann is off duty until 01-02T00:00",
    "Ann was taken off the roster",
    "Vehicle 601 is at Reno",
    "Vehicle 601 is away",
    "Vehicle 601 may be anywhere",
  ]);
});
