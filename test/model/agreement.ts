import { Assigner, queueKey, Roster, Scheduler } from "bayline";
import { expect } from "vitest";
import { checkAgreement } from "../support/agreement.ts";
import { idsOf, openQueue, START } from "../support/index.ts";
import { FloorModel } from "./floor.ts";
import { perform } from "./floor-operations.ts";

async function expectSameOrders({ queue, model }) {
  const expected = model.view().map(({ sites, ...order }) => order);
  expect(await queue.list({ state: "open", limit: 0 })).toMatchObject(expected);
}

async function expectSameDuty({ roster, model }) {
  const duty = (await roster.list()).map(({ name, onDuty }) => [name, onDuty]);
  expect(new Map(duty)).toEqual(new Map([...model.roster].map(([name, mechanic]) => [name, model.onDuty(mechanic)])));
}

async function pagedIds(queue, options) {
  const ids = [];
  for (let after: string; after !== null; ) {
    const page = await queue.page({ ...options, limit: 2, after });
    ids.push(...idsOf(page.orders));
    after = page.next;
  }
  return ids;
}

async function expectSameViews({ queue, model }) {
  const open = model.view();
  const waiting = open.filter(({ state }) => state === "waiting");
  const atReno = waiting.filter(({ sites }) => sites.length === 0 || sites.includes("reno"));
  expect(await pagedIds(queue, { state: "open" })).toEqual(idsOf(open));
  expect(await pagedIds(queue, { site: "reno" })).toEqual(idsOf(atReno));
  const stats = await queue.stats();
  for (const state of ["waiting", "deferred", "claimed", "assigned", "parked"]) {
    expect(stats[state]).toBe(open.filter((order) => order.state === state).length);
  }
  for (const [lane, count] of Object.entries(stats.lanes)) {
    const inLane = idsOf(waiting.filter((order) => order.lane === lane));
    expect(await pagedIds(queue, { lane })).toEqual(inLane);
    expect(count).toBe(inLane.length);
  }
  expect((await queue.stats({ sites: ["reno"] })).waiting).toBe(atReno.length);
  expect(stats.vehicleAway).toBe(
    waiting.filter((order) => order.vehicleAway && order.severityBand !== "critical").length,
  );
  const listed = await queue.list({ state: "open", limit: 0 });
  const late = listed.filter(({ slaDeadline }) => slaDeadline <= stats.now);
  expect(stats.breached).toBe(late.length);
  expect(await queue.list({ only: "unserviceable" })).toHaveLength(stats.unserviceable);
  for (const [place, { orderId }] of waiting.entries()) expect((await queue.explain(orderId)).ahead).toBe(place);
}

async function expectSweptKey({ queue }, redis) {
  const listed = await queue.list({ limit: 0 });
  const stored = await redis.zrange(`bayline:{${queue.name}}:queue`, 0, "-1", "WITHSCORES");
  expect(stored).toEqual(listed.map(queueKey).flatMap(({ member, score }) => [member, String(score)]));
}

/** Does each step to a new queue and to the model, and compares them after each. */
export async function expectAgreement(steps, { sweeps, redis }) {
  const opened = await openQueue();
  const { queue } = opened;
  const world = {
    ...opened,
    model: new FloorModel(START),
    claims: [],
    roster: new Roster(queue),
    assigner: new Assigner(queue),
  };
  const scheduler = new Scheduler(queue);
  try {
    for (const step of steps) {
      await perform(world, step);
      if (sweeps) {
        await scheduler.sweep();
        world.model.wake();
        await expectSweptKey(world, redis);
      }
      await Promise.all([expectSameOrders(world), expectSameDuty(world)]);
    }
    await expectSameViews(world);
    expect(await checkAgreement(queue)).toEqual([]);
    await scheduler.sweep();
    await expectSweptKey(world, redis);
  } finally {
    await queue.close();
  }
}
