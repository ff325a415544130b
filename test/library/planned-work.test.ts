import { expect, test } from "vitest";
import { DAY, drain, HOUR, openQueue, order, START } from "../support/index.ts";

const onDay = (day) => new Date(START + day * DAY).toISOString();

async function planned() {
  const opened = await openQueue();
  await opened.producer.enqueue(order("service", "minor", { notBefore: onDay(40) }));
  return opened;
}

test("planned work has its lane, rank, deadline and wait from its date", async () => {
  const { queue, producer, dispatcher, advance } = await planned();
  await advance(39 * DAY);
  expect(await queue.get("service")).toMatchObject({ lane: "minor", rankedAt: onDay(40), slaDeadline: onDay(70) });
  await producer.enqueue(order("wiper", "minor"));
  await advance(DAY + HOUR);
  expect(await queue.stats()).toMatchObject({ breached: 0, lanes: { minor: 2 } });
  expect(await drain(dispatcher)).toEqual(["wiper", "service"]);
  expect((await queue.history("service")).find(({ type }) => type === "claimed").waitedMs).toBe(HOUR);
});

test("work that is reported after its date ages from its report", async () => {
  const { queue, producer } = await openQueue();
  await producer.enqueue(order("service", "minor", { notBefore: onDay(-40) }));
  expect(await queue.get("service")).toMatchObject({ lane: "minor", agesFrom: onDay(0) });
});

test("a hold and a resume keep the date, and resuming work that waits only for its date brings it forward", async () => {
  const { producer, advance } = await planned();
  await producer.defer("service", { reason: "parts" });
  expect(await producer.resume("service")).toMatchObject({ deferredFor: "not-due", deferredUntil: onDay(40) });
  await advance(35 * DAY);
  const broughtForward = { state: "waiting", lane: "minor", agesFrom: onDay(35), slaDeadline: onDay(65) };
  expect(await producer.resume("service")).toMatchObject(broughtForward);
});

test("planned work that is made a major is not due before its date, and made a critical it ages from now", async () => {
  const { queue, producer, advance } = await planned();
  await advance(DAY);
  await producer.retune([{ orderId: "service", severityBand: "major" }], { reason: "worse" });
  expect(await queue.get("service")).toMatchObject({ lane: "major", slaDeadline: onDay(43) });
  await producer.retune([{ orderId: "service", severityBand: "critical" }], { reason: "worse still" });
  expect(await queue.get("service")).toMatchObject({ state: "waiting", agesFrom: onDay(1) });
});

test("work that is put off while someone has it keeps its age, and waits for its new date when their lease runs out", async () => {
  const { queue, producer, dispatcher, advance } = await planned();
  await advance(41 * DAY);
  await dispatcher.claim();
  await producer.update("service", { notBefore: onDay(50) }, { reason: "the truck is on a long run" });
  await advance(DAY);
  const putOff = { state: "deferred", deferredFor: "not-due", deferredUntil: onDay(50), agesFrom: onDay(40) };
  expect(await queue.get("service")).toMatchObject(putOff);
  expect(await dispatcher.claim()).toBeNull();
  expect(await queue.get("service")).toMatchObject(putOff);
});
