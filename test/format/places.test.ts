import { Assigner, connect, Dispatcher, Producer, Roster } from "bayline";
import { expect, test } from "vitest";
import { checkAgreement } from "../support/agreement.ts";
import { afterUse, DAY, drain, idsOf, startRedis } from "../support/index.ts";
import { loadSample, QUEUE_NAME, SAMPLE_TIME } from "./samples.ts";

/**
 * As 0.2.0 stored it: the truck "visiting" is at Reno, where 3 of its jobs went out of turn and 3 orders wait. "parked" is
 * recorded at Elko, and "gone" as away.
 */
async function openStoredPlaces() {
  const server = await startRedis();
  await loadSample(server.client(), "2-places");
  const queue = await connect({ redis: server.url, queue: QUEUE_NAME });
  afterUse(() => queue.close());
  expect(await checkAgreement(queue)).toEqual([]);
  return queue;
}

test("stored visits and whereabouts go on under the new rules", async () => {
  const queue = await openStoredPlaces();
  expect(await Promise.all(["visiting", "parked", "gone"].map((vehicle) => queue.vehicle(vehicle)))).toMatchObject([
    { whereabouts: "unknown", visitSite: "Reno" },
    { whereabouts: "at", site: "Elko" },
    { whereabouts: "away" },
  ]);
  expect(await drain(new Dispatcher(queue, { site: "elko", skills: "any", leaseMs: 7 * DAY }))).toEqual(["anywhere"]);
  await new Roster(queue).add({ name: "r2", site: "Reno", skills: ["air"], capacity: 9 });
  expect(idsOf(await new Assigner(queue).pass())).toEqual(["fits", "passed", "too-long"]);
  expect(await checkAgreement(queue)).toEqual([]);
});

test("a stored visit has 3 days from the migration, and so has a wait behind a stored arrival", async () => {
  const queue = await openStoredPlaces();
  await queue.setClock(SAMPLE_TIME + 3 * DAY);
  expect(idsOf(await queue.list({ only: "truck-elsewhere" }))).toEqual(["for-elko", "for-reno"]);
  for (const { orderId } of await queue.list({ mechanic: "r" }))
    await new Producer(queue).complete(orderId, { mechanic: "r" });
  expect((await new Dispatcher(queue, { site: "elko" }).claim()).order.orderId).toBe("for-elko");
});
