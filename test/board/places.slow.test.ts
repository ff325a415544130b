import { Assigner, Roster } from "bayline";
import { expect } from "vitest";
import { DAY } from "../support/index.ts";
import { order } from "../support/queue.ts";
import { openServer } from "../support/server.ts";
import {
  browserTests,
  dialog,
  fillIn,
  noticeOn,
  openPhone,
  press,
  region,
  soon,
  submit,
  textOf,
  type,
  visit,
} from "./browser.ts";
import { checkScreen } from "./screens.ts";

const test = browserTests();

/** Reno has begun work on truck T-7, and Elko has an order for it too. */
async function openShops() {
  const server = await openServer();
  const { queue, producer } = server;
  for (const site of ["Reno", "Elko"]) await new Roster(queue).add({ name: `${site}-1`, site });
  await producer.enqueueMany([
    order("RO-1", "major", { vehicle: "T-7", sites: ["Reno"], summary: "Clutch slips" }),
    order("RO-2", "minor", { vehicle: "T-7", sites: ["Elko"], summary: "Decals" }),
  ]);
  await new Assigner(queue).pass();
  await producer.start("RO-1", { mechanic: "Reno-1" });
  return { ...server, phoneOf: (name) => openPhone(server, name) };
}

test("a mechanic's hold on begun work asks whether the truck stays, and a long wait behind it is shown", async () => {
  const { queue, advance, link, phoneOf } = await openShops();
  const phone = await phoneOf("Reno-1");
  const hold = await fillIn(phone, "Hold T-7", { Reason: "clutch on order" });
  await soon(textOf(hold)).toContain("Choose one.");
  await type(hold, { "Yes, at Reno": true });
  await checkScreen(phone, "hold-asks");
  await submit(hold);
  await soon(() => queue.vehicle("T-7")).toMatchObject({ whereabouts: "at", site: "Reno" });

  await advance(3 * DAY);
  const page = await visit(await link(), { timezoneId: "UTC" });
  await press(page, "1 Truck elsewhere");
  await soon(textOf(page.getByRole("dialog"))).toMatch(/RO-2 .*Truck is in at Reno/);
  await checkScreen(page, "truck-elsewhere");
  await page.goto(new URL("?vehicle=T-7", page.url()).href);
  await fillIn(page, "It has left: T-7", { "Back by": "2026-01-06T09:00" });
  await soon(noticeOn(page)).toContain("T-7 is away.");
  await soon(textOf(dialog(page, "Vehicle T-7"))).toContain("It is away from the shops until Jan 6, 9:00 AM.");
  await checkScreen(page, "away-until");
});

test("when two shops have one truck, each is shown the clash", async () => {
  const { queue, producer, token, link, phoneOf } = await openShops();
  await producer.enqueue(order("RO-3", "critical", { vehicle: "T-7", sites: ["Elko"], summary: "Air leak" }));
  await new Assigner(queue).pass();
  for (const site of ["Reno", "Elko"]) {
    await token(site, "shop", [site]);
    const page = await visit(await link(site));
    await soon(textOf(region(page, "Mechanics"))).toContain("Clash");
    expect(await textOf(page.locator(".tiles"))()).toContain("1 Truck elsewhere");
    await checkScreen(page, `clash-${site}`);
  }
  const phone = await phoneOf("Elko-1");
  await soon(textOf(phone.getByRole("main"))).toContain("T-7 is at Reno, but is also a job at Elko.");
  await checkScreen(phone, "clash-phone");
});
