// Nothing is closed, raised or interrupted by accident.
import { Assigner, Roster } from "bayline";
import { expect } from "vitest";
import { order } from "../support/queue.ts";
import { openServer } from "../support/server.ts";
import {
  browserTests,
  dialog,
  fillIn,
  holdTimers,
  noticeOn,
  openPhone,
  press,
  soon,
  submit,
  textOf,
  type,
  visit,
} from "./browser.ts";
import { checkScreen } from "./screens.ts";

const test = browserTests();

const brakes = (id, band, more = {}) => order(id, band, { vehicle: "T-7", defectKey: "brakes", ...more });

test("a report is withdrawn and shows so at once, and an order with several is not cancelled without a tick", async () => {
  const { queue, producer, link } = await openServer();
  await producer.enqueueMany([
    brakes("RO-1", "critical", { outOfService: true }),
    ...["RO-2", "RO-3", "RO-4"].map((id) => brakes(id, "minor")),
  ]);
  const page = await visit((await link()).replace("/#", "/?order=RO-1#"));
  const withdrawn = () => page.locator(".reports .tag", { hasText: "Withdrawn" }).count();
  await fillIn(page, "Withdraw report RO-2", { Reason: "wrong truck" });
  await soon(withdrawn).toBe(1);
  await producer.cancel("RO-3", { reason: "by a colleague" });
  await soon(withdrawn).toBe(2);
  await checkScreen(page, "withdrawn");

  const form = await fillIn(page, "Cancel order on T-7", { Reason: "sold" });
  await soon(textOf(form)).toContain("It has 2 reports, and one puts the vehicle out of service.");
  await Promise.all([page.waitForResponse(/doubts/), page.keyboard.press("Enter")]);
  await checkScreen(page, "cancel-asks");
  expect(await queue.get("RO-1")).toMatchObject({ state: "waiting" });
  await type(form, { "Cancel all 2 of its reports": true });
  await submit(form);
  await soon(() => queue.get("RO-1")).toMatchObject({ state: "cancelled" });
});

test("a second Enter does not go through a warning that the order has changed", async () => {
  const { queue, producer, link } = await openServer();
  await producer.enqueue(order("1", "minor"));
  const page = await visit((await link()).replace("/#", "/?order=1#"));
  await press(page, "Cancel order on truck-1");
  const form = dialog(page, "Cancel order on truck-1");
  await type(form, { Reason: "sold" });
  await producer.update("1", { outOfService: true });
  let tries = 0;
  page.on("request", (sent) => /doubts/.test(sent.url()) && tries++);
  await holdTimers(page);
  await page.keyboard.press("Enter");
  await soon(textOf(form.getByRole("alert"))).toContain("has changed since you saw it");
  await page.keyboard.press("Enter");
  await form.getByRole("button", { name: "Cancel order anyway" }).focus();
  await page.keyboard.press("Enter");
  await Promise.all([page.waitForResponse(/v1\/info/), page.evaluate("fetch('v1/info').then(() => {})")]);
  expect(tries).toBe(1);
  expect(await queue.get("1")).toMatchObject({ state: "waiting", outOfService: true });
});

test("neither a completion that must fail, nor a swap that is no longer needed, goes ahead", async () => {
  const server = await openServer();
  const { queue, producer, link } = server;
  const assigner = new Assigner(queue);
  for (const name of ["m-1", "m-2"]) await new Roster(queue).add({ name, site: "reno" });
  await producer.enqueueMany([order("1", "major"), order("2", "minor")]);
  for (const mechanic of ["m-1", "m-2"]) {
    await producer.start((await assigner.next({ mechanic })).order.orderId, { mechanic });
  }
  await producer.enqueue(order("call", "critical"));
  const page = await visit(await link());
  await press(page, "Swap in truck-call");
  await producer.complete("1", { mechanic: "m-1" });
  await submit(dialog(page, "Swap in truck-call"));
  await soon(textOf(page.getByRole("alert"))).toContain("someone who can take it is free");
  expect(await queue.get("2")).toMatchObject({ mechanic: "m-2" });

  const phone = await openPhone(server, "m-2");
  await press(phone, "Complete truck-2");
  await assigner.override("2", { mechanic: "m-1", reason: "nearer" });
  const form = dialog(phone, "Complete truck-2");
  await submit(form);
  await soon(textOf(form.getByRole("alert"))).toContain("With m-1");
  expect(await form.getByRole("button").allInnerTexts()).toEqual(["See that order", "Go back"]);
});

test("whatever raises a held order says before and after that it ends the hold, and its mechanic is shown why it was held", async () => {
  const server = await openServer();
  const { queue, producer, link } = server;
  for (const id of ["1", "2", "3"]) {
    await producer.enqueue(order(id, "minor", { summary: "Brakes drag" }));
    await producer.defer(id, { reason: "caliper on order" });
  }
  const page = await visit(await link());
  async function agree(form, id) {
    await soon(textOf(form)).toMatch(
      new RegExp(`raises order ${id} from minor .* ends its hold \\(caliper on order\\)`),
    );
    expect(await queue.get(id)).toMatchObject({ state: "deferred" });
    await type(form, { "Raise it, and end its hold": true });
    if (id === "1") await checkScreen(page, "ends-hold");
    await submit(form);
    await soon(noticeOn(page)).toMatch(new RegExp(`rder ${id}\\b.* Its hold has ended \\(caliper on order\\)`));
    expect(await queue.get(id)).toMatchObject({ state: "waiting", severityBand: "critical" });
  }
  await agree(await fillIn(page, "Add order", { Vehicle: "TRUCK-1", "1: Brakes drag": true, Critical: true }), "1");
  expect(await queue.list({ vehicle: "truck-1" })).toMatchObject([{ reports: 2 }]);
  await page.goto(new URL("?order=2", page.url()).href);
  await agree(await fillIn(page, "Change severity of truck-2", { Critical: true, Reason: "worse" }), "2");
  await page.goto(new URL("?order=3", page.url()).href);
  await agree(await fillIn(page, "Edit truck-3", { "Out of service": true }), "3");

  await new Roster(queue).add({ name: "m-1", site: "reno" });
  await new Assigner(queue).pass();
  const phone = await openPhone(server, "m-1");
  await soon(textOf(phone.getByRole("main"))).toContain("on hold until it became critical, for: caliper on order");
  await checkScreen(phone, "was-held");
});
