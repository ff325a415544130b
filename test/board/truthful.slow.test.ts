// The board claims only what happened.
import { Roster } from "bayline";
import { expect } from "vitest";
import { DAY, order, START } from "../support/queue.ts";
import { openServer } from "../support/server.ts";
import { browserTests, dialog, fillIn, noticeOn, press, soon, submit, textOf, type, visit } from "./browser.ts";

const test = browserTests();

async function openOrder(more = {}) {
  const opened = await openServer();
  await opened.producer.enqueue(order("1", "minor", more));
  const page = await visit((await opened.link()).replace("/#", "/?order=1#"));
  return { ...opened, page, stored: () => opened.queue.get("1") };
}

test("changing a hold's reason keeps its end, to the millisecond", async () => {
  const { producer, stored, page } = await openOrder();
  const { deferredUntil } = await producer.defer("1", { reason: "pads on order", until: START + DAY + 1234 });
  await fillIn(page, "Change hold on truck-1", { Reason: "rotors too" });
  await soon(noticeOn(page)).toContain("truck-1: On hold until Jan 2, 12:00 AM: rotors too.");
  expect(await stored()).toMatchObject({ reason: "rotors too", deferredUntil });
});

test("a hold until a time that has passed is refused, and ends no real hold", async () => {
  const { producer, stored, page } = await openOrder();
  const held = await producer.defer("1", { reason: "pads on order" });
  const form = await fillIn(page, "Change hold on truck-1", { Until: "2025-12-31T08:00" });
  await soon(textOf(form)).toContain("“Until” has already passed: give a later time");
  expect(await stored()).toEqual(held);
});

test("adding under an open order's number changes nothing, and leads to that order", async () => {
  const { stored, page } = await openOrder();
  const before = await stored();
  await press(page, "Close");
  const form = await fillIn(page, "Add order", { "Order number": "1", Vehicle: "truck-1", Critical: true });
  await soon(textOf(form)).toContain(
    "There is already an order 1 (truck-1, minor). Waiting in the minor lane. Nothing was added or changed.",
  );
  await press(form, "See that order");
  await dialog(page, "Order 1").waitFor();
  expect(await stored()).toEqual(before);
});

test("the same severity is no change, an untouched edit is none, and a site's capitals really are corrected", async () => {
  const { queue, stored, page } = await openOrder({ sites: ["reno"] });
  await new Roster(queue).add({ name: "m-1", site: "reno" });
  const form = await fillIn(page, "Change severity of truck-1", { Reason: "looked again" });
  await soon(textOf(form)).toContain("It is minor already.");
  await press(form, "Go back");
  await fillIn(page, "Edit truck-1");
  await soon(noticeOn(page)).toContain("Nothing was changed.");
  expect(await queue.history("1")).toHaveLength(1);
  await fillIn(page, "Edit truck-1", { Site: "Reno" });
  await soon(noticeOn(page)).toContain("Saved order 1. Site: reno → Reno.");
  expect((await stored()).sites).toEqual(["Reno"]);
});

test("taking out-of-service off asks why, and is on record as an override", async () => {
  const { stored, page } = await openOrder({ outOfService: true });
  const form = await fillIn(page, "Edit truck-1", { "Out of service": false });
  await soon(textOf(form)).toContain("Say why it is not out of service.");
  await type(form, { Reason: "ticked by mistake" });
  await submit(form);
  await soon(textOf(page.locator(".timeline:not(.reports)"))).toContain(
    "Out of service: yes → no Override ticked by mistake",
  );
  expect((await stored()).outOfService).toBe(false);
});
