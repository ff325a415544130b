import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import { HOUR, order, scratchDir, waitFor } from "../support/index.ts";
import { openServer } from "../support/server.ts";
import { onTruck, openShop } from "./shop.ts";

const CHICAGO = { hours: "06:00-14:30", days: "mon-fri", timezone: "America/Chicago" };

test("roster add takes a shift by simulate's flags, and on and off take --until", async () => {
  const { queue } = await openShop({});
  const bayline = cli({ queue: queue.name });
  const added = await bayline.json(
    "roster add m-1 --site reno --hours 6am-2:30pm --days mon-fri --timezone America/Chicago",
  );
  expect(added.mechanic).toMatchObject({ shift: CHICAGO, onDuty: false, offUntil: "2026-01-01T12:00:00.000Z" });
  expect((await bayline.json("roster on m-1 --until 2h")).mechanic.onUntil).toBe("2026-01-01T02:00:00.000Z");
  expect((await bayline.json("roster off m-1 --until 2d")).mechanic.offUntil).toBe("2026-01-05T12:00:00.000Z");
  expect((await bayline.run("roster add m-1 --site reno --hours 8-5")).stderr).toMatch(/--hours "8-5".*24-hour/);
  const two = "roster add m-2 --site reno --hours 18:00-07:00 --days tue --hours 14:00-20:00 --days thu --timezone UTC";
  expect((await bayline.run(two)).stdout).toContain("works 18:00-07:00 tue and 14:00-20:00 thu (UTC)");
});

test("complete --mechanic closes a job that the end of their shift has just taken", async () => {
  const { queue, producer, pass, advance } = await openShop({
    "m-1": { shift: { hours: "00:00-08:00", timezone: "UTC" } },
  });
  await producer.enqueue(order("a", "minor"));
  await pass();
  await advance(8.5 * HOUR);
  expect((await queue.get("a")).state).toBe("waiting");
  await cli({ queue: queue.name }).json("complete a --mechanic m-1");
  expect(await queue.get("a")).toMatchObject({ state: "completed", mechanic: "m-1" });
});

test("roster import reads a table as a spreadsheet saves it, and one bad row changes nothing", async () => {
  const { queue, roster } = await openShop({});
  const file = join(scratchDir(), "roster.csv");
  const rows = ["\uFEFFMechanic;Shop;Hours;Days;Time Zone", "m-1;Reno;6:00 - 14:30;Mon-Fri;", "m-2;Reno;;;"];
  const load = (more) => {
    writeFileSync(file, [...rows, more].join("\r\n"));
    return cli({ queue: queue.name }).run(["roster", "import", file, "--timezone", "America/Chicago"]);
  };
  expect((await load("m-3;Reno;22-6;;Pacific")).stderr).toMatch(/line 4 of the roster: timezone must be a time zone/);
  expect(await roster.list()).toEqual([]);
  expect((await load("m-3;Reno;22-6;;UTC")).stdout).toContain("Added 3 mechanics");
  expect((await roster.list()).map(({ shift }) => shift)).toEqual([
    CHICAGO,
    null,
    { hours: "22:00-06:00", days: "mon-sun", timezone: "UTC" },
  ]);
});

test("show says same-visit, and stats names a critical that nobody has started", async () => {
  const { queue, producer, pass, advance } = await openShop({ a: { capacity: 2 } });
  await producer.enqueueMany([
    onTruck("first", "critical", []),
    order("other", "minor"),
    onTruck("second", "minor", []),
  ]);
  await pass();
  await advance(HOUR);
  const bayline = cli({ queue: queue.name });
  expect((await bayline.run("show second")).stdout).toMatch(/on a visit to reno.*^Out of turn +same-visit/ms);
  const { stdout, stderr } = await bayline.run("stats");
  expect(stdout + stderr).toContain("1 critical unattended: first (not started by a)");
});

test("serve --assign hands out work when a shift begins, with no other process", async () => {
  const { queue, producer, goTo } = await openShop({ a: { shift: CHICAGO } });
  await producer.enqueue(order("RO-1", "major"));
  const service = await cli({ queue: queue.name }).start("serve --assign --port 0");
  await waitFor(() => service.stdout.includes("Serving"), "the service");
  expect((await queue.get("RO-1")).state).toBe("waiting");
  await goTo("2026-01-01T12:00Z");
  await waitFor(async () => (await queue.get("RO-1")).mechanic === "a", "the assignment");
  expect(await service.kill("SIGTERM")).toEqual({ code: 0, signal: null });
});

test("over HTTP a mechanic is given a shift and time off, and someone who is not on the roster is described", async () => {
  const { api, producer } = await openServer();
  expect((await api("PUT /v1/mechanics/m-1", { site: "reno", shift: CHICAGO })).body.mechanic.shift).toEqual(CHICAGO);
  const until = "2026-01-06T15:00:00.000Z";
  expect((await api("POST /v1/mechanics/m-1/off", { until })).body.mechanic.offUntil).toBe(until);
  await producer.enqueue(order("RO-1", "major"));
  expect((await api("POST /v1/orders/RO-1/assign", { mechanic: "vendor", reason: "x" })).status).toBe(404);
  const described = await api("POST /v1/orders/RO-1/assign", { mechanic: "vendor", site: "reno", reason: "x" });
  expect(described.body.order).toMatchObject({ mechanic: "vendor", takenAt: "reno" });
});

test("vehicle --away takes --until, a hold says whether the truck stays, and stats names a long wait for it", async () => {
  const { queue, producer, pass, advance } = await openShop({ a: {} });
  const bayline = cli({ queue: queue.name });
  await producer.enqueueMany([onTruck("reno", "major", ["reno"]), onTruck("elko", "minor", ["elko"])]);
  expect((await bayline.json("vehicle 00601 --away --until 1h")).awayUntil).toBe("2026-01-01T01:00:00.000Z");
  expect((await bayline.run("vehicle 00601 --until 1h")).stderr).toContain("--away");
  await advance(HOUR);
  await pass();
  expect((await bayline.json("defer reno --mechanic a --reason parts --vehicle-stays yes")).vehicleSite).toBe("reno");
  await advance(72 * HOUR);
  const { stdout, stderr } = await bayline.run("stats");
  expect(stdout + stderr).toMatch(/1 order kept waiting 3 days .*elko/s);
});
