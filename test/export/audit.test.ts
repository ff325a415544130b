import { Assigner, audit, Dispatcher, Roster } from "bayline";
import { expect, test, vi } from "vitest";
import { DAY, HOUR, openQueue, order, START } from "../support/index.ts";

const days = (spans, name) => spans.map((span) => [span[name], span.ms / DAY]);
const causes = ({ ahead }) => ahead.map(({ orderId, cause }) => `${orderId} ${cause}`);

test("lanes are exact through a change of policy and a retune, with no scheduler", async () => {
  const { queue, producer, advance } = await openQueue();
  await producer.enqueue(order("x", "minor", { reportedAt: START - DAY }));
  await advance(6 * DAY);
  await queue.setPolicy({ minorRisesAfterMs: 9 * DAY });
  await advance(3 * DAY);
  await producer.retune([{ orderId: "x", severityBand: "major" }], { reason: "seen" });
  await advance(DAY);
  const answer = await audit(queue, "x");
  expect(days(answer.lanes, "lane")).toEqual([
    ["minor", 4],
    ["major", 2],
    ["minor", 2],
    ["major", 1],
    ["escalated", 1],
  ]);
  expect(answer).toMatchObject({ waitedMs: 11 * DAY, beforeQueueMs: DAY, firstTakenAt: null, caveats: [] });
  expect(days(answer.periods, "standing")).toEqual([["waiting", 10]]);
});

test("holds end at their own time, and every holder is named", async () => {
  const { queue, producer, dispatcher, advance } = await openQueue();
  const assigner = new Assigner(queue, { name: "office" });
  await producer.enqueue(order("x", "major", { notBefore: START + DAY }));
  await advance(3 * DAY);
  expect(days((await audit(queue, "x")).periods, "standing")).toEqual([
    ["not-due", 1],
    ["waiting", 2],
  ]);
  await assigner.next({ mechanic: "m-1" });
  await advance(DAY);
  await producer.defer("x", { mechanic: "m-1", reason: "parts", until: START + 6 * DAY });
  await advance(DAY);
  await producer.note("x", "shipped");
  await producer.enqueue(order("during-hold", "minor"));
  await dispatcher.complete(await dispatcher.claim());
  await advance(4 * DAY);
  await assigner.next({ mechanic: "m-1" });
  await advance(DAY);
  await assigner.override("x", { mechanic: "m-2", reason: "ill" });
  await advance(DAY);
  await producer.complete("x", { mechanic: "m-2" });
  await advance(DAY);

  const answer = await audit(queue, "x");
  expect(days(answer.periods, "standing").join(" ")).toBe(
    "not-due,1 waiting,2 assigned,1 hold,2 waiting,3 assigned,1 assigned,1 closed,0",
  );
  expect(answer.holders.map((period) => period.holder)).toEqual(["m-1", "m-1", "m-2"]);
  expect(answer.holds[1].reason).toBe("parts");
  expect(answer).toMatchObject({ waitedMs: 2 * DAY, ahead: [] });
});

test("each order that went ahead at its site is given its cause", async () => {
  const { queue, producer, advance } = await openQueue();
  const here = (id, band, more) => order(id, band, { sites: ["reno"], reportedAt: START - HOUR, ...more });
  await producer.enqueueMany([
    here("arrived", "minor"),
    here("x", "minor", { skills: ["welding"] }),
    here("tied-later", "minor"),
    here("critical", "critical"),
    here("lane", "major"),
    here("older", "minor", { reportedAt: START - DAY }),
    here("deadline", "minor", { slaDeadline: START + DAY }),
    here("elsewhere", "critical", { sites: ["elko"] }),
    ...["favour", "unskilled", "while-away", "afterwards"].map((id) => here(id, "minor", { reportedAt: START })),
  ]);
  await advance(HOUR);
  const assigner = new Assigner(queue, { name: "foreman" });
  await assigner.override("favour", { mechanic: "m-9", reason: "the mayor's car" });
  const reno = new Dispatcher(queue, { name: "bay-1", site: "reno" });
  const take = async (dispatcher) => dispatcher.complete(await dispatcher.claim());
  await take(new Dispatcher(queue, { site: "elko" }));
  for (let count = 0; count < 7; count++) await take(reno);
  await producer.locate("truck-x", "away");
  await new Roster(queue).add({ name: "m-1", site: "reno", skills: ["welding"] });
  await assigner.pass();
  await producer.locate("truck-x", { at: "reno" });
  await take(new Dispatcher(queue, { skills: ["welding"] }));
  await take(reno);

  const answer = await audit(queue, "x");
  expect(causes(answer)).toEqual([
    "favour override",
    "critical critical",
    "lane better-lane",
    "older older",
    "deadline earlier-deadline",
    "arrived earlier-arrival",
    "tied-later could-not-take",
    "unskilled could-not-take",
    "while-away vehicle-away",
  ]);
  expect(answer.ahead[0]).toMatchObject({ takenBy: "m-9", override: { by: "foreman", reason: "the mayor's car" } });
  expect([answer.ahead[1].takenBy, answer.ahead.at(-1).takenBy]).toEqual(["bay-1", "m-1"]);
});

test("a tie is left unexplained once a deadline has changed, and pruning is owned up to", async () => {
  const { queue, producer, dispatcher, advance } = await openQueue();
  await producer.enqueueMany([order("first", "minor"), order("x", "minor")]);
  await dispatcher.complete(await dispatcher.claim());
  await producer.update("x", { slaDeadline: START + HOUR });
  await advance(732 * DAY);
  const answer = await audit(queue, "x");
  expect(causes(answer)).toEqual(["first tie"]);
  expect(answer.caveats).toEqual([expect.stringContaining("kept for 731d")]);
});

test("only the part of the stream that the order's wait spans is read", async () => {
  const { queue, producer, dispatcher } = await openQueue();
  const many = (prefix) =>
    producer.enqueueMany(Array.from({ length: 2000 }, (_, index) => order(prefix + index, "minor")));
  await many("before");
  await producer.enqueue(order("x", "critical"));
  await dispatcher.claim();
  await many("after");
  const reads = vi.spyOn(queue, "events");
  const { history } = await audit(queue, "x");
  expect(reads.mock.calls.map(([options]) => options.after)).toEqual([history[0].id]);
  await expect(audit(queue, "nobody")).rejects.toMatchObject({ code: "NOT_FOUND" });
});
