import { expect, test, vi } from "vitest";
import { storeOf } from "../../packages/store/src/index.ts";
import { idsOf, order } from "../support/index.ts";
import { openShop } from "./shop.ts";

test("a swap frees a mechanic who has a started major and a rushed minor", async () => {
  const { producer, roster, assigner, pass, mechanic } = await openShop({ a: {} });
  await producer.enqueueMany([order("major", "major"), order("minor", "minor")]);
  await pass();
  await producer.start("major", { mechanic: "a" });
  await assigner.override("minor", { mechanic: "a", reason: "rush" });
  await producer.enqueue(order("critical", "critical"));
  expect(await roster.interruptions()).toMatchObject([
    { interrupt: { orderId: "major" }, alsoInterrupt: [{ orderId: "minor" }] },
  ]);
  expect(await assigner.swap("critical")).toMatchObject({
    interrupted: { orderId: "major", state: "waiting", partDone: true },
    alsoInterrupted: [{ orderId: "minor", state: "waiting" }],
  });
  expect(idsOf((await mechanic("a")).jobs)).toEqual(["critical"]);
});

test.each([[[]], [["air"]]])(
  "no swap is offered when those who are free can take both criticals between them, m-2 having the skills %j",
  async (skills) => {
    const { producer, roster, assigner, pass } = await openShop({ "m-3": { skills: ["brakes", "air"] } });
    await producer.enqueue(order("routine", "major"));
    await pass();
    await roster.add({ name: "m-1", site: "reno", skills: ["brakes"] });
    await roster.add({ name: "m-2", site: "reno", skills });
    await producer.enqueueMany([order("plain", "critical"), order("brakes", "critical", { skills: ["brakes"] })]);
    expect(await roster.interruptions()).toEqual([]);
    await expect(assigner.swap("brakes")).rejects.toThrow("no job needs interrupting");
    expect(await pass()).toEqual(["plain to m-2", "brakes to m-1"]);
  },
);

test.for([{}, { mechanic: "a", ifNeeded: true }])(
  "a swap with %j is refused if a colleague comes free just before it is written",
  async (options) => {
    const { queue, producer, roster, assigner, pass } = await openShop({ a: {}, b: {} });
    await roster.off("b");
    await producer.enqueue(order("routine", "major"));
    await pass();
    await producer.enqueue(order("critical", "critical"));
    const store = storeOf(queue);
    vi.spyOn(store, "write").mockImplementationOnce(async (...swap) => {
      await roster.on("b");
      return store.write(...swap);
    });
    await expect(assigner.swap("critical", options)).rejects.toThrow("no job needs interrupting");
    expect(await pass()).toEqual(["critical to b"]);
  },
);

test("a swap that is needed goes ahead though someone is free, if they are for an earlier critical or can't take this one", async () => {
  const { producer, roster, assigner, pass, advance } = await openShop({ a: {} });
  await producer.enqueue(order("routine", "major"));
  await pass();
  await roster.add({ name: "b", site: "reno" });
  await roster.add({ name: "e", site: "elko" });
  await producer.enqueue(order("first", "critical", { sites: ["reno"] }));
  await advance(1);
  await producer.enqueue(order("second", "critical", { sites: ["reno"] }));
  await assigner.swap("second", { mechanic: "a", ifNeeded: true });
  expect(await pass()).toContain("first to b");
});

test("a site's offers allow for a free mechanic at the order's other site", async () => {
  const { producer, roster, assigner, pass } = await openShop({ a: {}, e: { site: "elko" } });
  await producer.enqueue(order("routine", "major", { sites: ["reno"] }));
  await pass();
  await producer.enqueue(order("critical", "critical", { sites: ["reno", "elko"] }));
  expect(await roster.interruptions({ sites: ["reno"] })).toEqual([]);
  await expect(assigner.swap("critical", { sites: ["reno"] })).rejects.toThrow("no job needs interrupting");
  await roster.off("e");
  expect(await roster.interruptions({ sites: ["reno"] })).toMatchObject([{ mechanic: "a" }]);
});

test("the only mechanic who could take a later critical is not offered for an earlier one", async () => {
  const { producer, roster, pass } = await openShop({ a: {}, b: { skills: ["brakes"] } });
  await producer.enqueueMany([order("major", "major"), order("minor", "minor")]);
  await pass();
  await producer.enqueueMany([order("plain", "critical"), order("brakes", "critical", { skills: ["brakes"] })]);
  expect(await roster.interruptions()).toMatchObject([{ mechanic: "a" }, { mechanic: "b" }]);
});
