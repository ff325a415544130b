import { Scheduler } from "bayline";
import { expect, test } from "vitest";
import { order, startRedis, waitFor } from "../support/index.ts";
import { META, openFleet, snapshotOf, startServices } from "./kit.ts";
import { writeEverything } from "./writes.ts";

const NEWER = { code: "INVALID_STATE", message: expect.stringMatching(/format 99.*upgrade Bayline/) };

test("a queue in a newer format is refused on connecting, untouched", async () => {
  const server = await startRedis();
  const admin = server.client();
  await (await openFleet(server.url)).producer.enqueue(order("RO-1", "major"));
  await admin.hset(META, "format", "99");
  const before = await snapshotOf(admin);
  await expect(openFleet(server.url)).rejects.toMatchObject(NEWER);
  await expect(openFleet(server.url, { clock: "manual" })).rejects.toMatchObject(NEWER);
  expect(await snapshotOf(admin)).toEqual(before);
});

test("every kind of write, and reads, refuse a queue that was upgraded after they connected", async () => {
  const server = await startRedis();
  const admin = server.client();
  const fleet = await openFleet(server.url, { clock: "manual" });
  const format = (await admin.hget(META, "format")) as string;
  await writeEverything(fleet, async (name, write) => {
    await admin.hset(META, "format", "99");
    const before = await snapshotOf(admin);
    await expect(write(), name).rejects.toMatchObject(NEWER);
    await expect(fleet.queue.list()).rejects.toMatchObject(NEWER);
    expect(await snapshotOf(admin), name).toEqual(before);
    await admin.hset(META, "format", format);
    return write();
  });
});

test("a running scheduler leaves an upgraded queue's retention jobs to a newer one", async () => {
  const server = await startRedis();
  const admin = server.client();
  const fleet = await openFleet(server.url);
  const expectServices = await startServices(fleet);
  await expectServices(server);
  const format = (await admin.hget(META, "format")) as string;
  await admin.hset(META, "format", "99");
  await expect(new Scheduler(fleet.queue).sweep()).rejects.toMatchObject(NEWER);
  await waitFor(async () => !String(await admin.client("LIST")).includes("name=bayline:"), "BullMQ to disconnect");
  await admin.hset(META, "format", format);
  await expectServices(server);
});
