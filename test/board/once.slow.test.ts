// An action applies to what the person saw, once.
import { Assigner, Roster } from "bayline";
import { expect } from "vitest";
import { idsOf, order } from "../support/queue.ts";
import { openServer } from "../support/server.ts";
import {
  browserTests,
  dialog,
  fillIn,
  holdTimers,
  loseNextAnswer,
  noticeOn,
  press,
  region,
  soon,
  submit,
  textOf,
  type,
  visit,
} from "./browser.ts";

const test = browserTests();

/** Two majors and two free mechanics, on a board. */
async function openShop() {
  const opened = await openServer();
  for (const name of ["m-1", "m-2"]) await new Roster(opened.queue).add({ name, site: "reno" });
  await opened.producer.enqueueMany([order("1", "major"), order("2", "major")]);
  const typesOf = async (id) => (await opened.queue.history(id)).map((event) => event.type);
  return { ...opened, typesOf, assigner: new Assigner(opened.queue), page: await visit(await opened.link()) };
}

test("a job that changed hands while its form was open is not completed", async () => {
  const { queue, producer, assigner, page } = await openShop();
  await assigner.next({ mechanic: "m-1" });
  await producer.start("1", { mechanic: "m-1" });
  await press(page, "Complete truck-1");
  await assigner.override("1", { mechanic: "m-2", reason: "m-1 was called out" });
  await submit(dialog(page, "Complete truck-1"));
  await soon(textOf(page.getByRole("alert"))).toBe("Order 1 has changed since you saw it. With m-2, not started.");
  expect(await queue.get("1")).toMatchObject({ state: "assigned" });
});

test.for([
  { title: "Assign truck-1", anyway: "Assign anyway", after: { mechanic: "m-1" } },
  { title: "Cancel order on truck-1", anyway: "Cancel order anyway", after: { state: "cancelled" } },
  { title: "Change severity of truck-1", anyway: "Change severity anyway", after: { severityBand: "minor" } },
])(
  "$title does not take a job that was started meanwhile, until the person has been told",
  async ({ title, anyway, after }) => {
    const { queue, producer, assigner, page } = await openShop();
    await press(page, /truck-1/);
    await press(page, title);
    const form = dialog(page, title);
    await type(form, { Reason: "as agreed", ...("severityBand" in after && { Minor: true }) });
    await assigner.next({ mechanic: "m-2" });
    const started = await producer.start("1", { mechanic: "m-2" });
    await submit(form);
    await soon(textOf(form.getByRole("alert"))).toBe("Order 1 has changed since you saw it. With m-2, working <1m.");
    expect(await queue.get("1")).toEqual(started);
    await press(form, anyway);
    await soon(() => queue.get("1")).toMatchObject(after);
  },
);

test("a swap is refused once its job is started or someone has the critical, but a note made meanwhile stops nothing", async () => {
  const { queue, producer, assigner, page } = await openShop();
  await assigner.pass();
  await producer.enqueue(order("call", "critical"));
  await press(page, "Swap in truck-call");
  await producer.start("2", { mechanic: "m-2" });
  await submit(dialog(page, "Swap in truck-call"));
  await soon(textOf(page.getByRole("alert"))).toBe("Order 2 has changed since you saw it. With m-2, working <1m.");
  await press(page, "Go back");
  await soon(textOf(page.locator(".cases"))).toContain("m-1 could leave truck-1");
  await press(page, "Swap in truck-call");
  await assigner.override("call", { mechanic: "m-1", reason: "nearest" });
  await submit(dialog(page, "Swap in truck-call"));
  await soon(textOf(page.getByRole("alert"))).toContain("With m-1, not started.");
  await press(page, "Go back");

  await press(page, "Complete truck-2");
  await producer.note("2", { note: "customer called" });
  await submit(dialog(page, "Complete truck-2"));
  await soon(() => queue.get("2")).toMatchObject({ state: "completed" });
});

test("a swap names a job that was given out meanwhile, and takes back both once the person has seen them", async () => {
  const { queue, producer, assigner, page } = await openShop();
  await new Roster(queue).remove("m-2");
  await assigner.pass();
  await producer.enqueue(order("call", "critical"));
  await press(page, "Swap in truck-call");
  await assigner.override("2", { mechanic: "m-1", reason: "same bay" });
  await submit(dialog(page, "Swap in truck-call"));
  await soon(textOf(page.getByRole("alert"))).toContain("Order 2 has changed since you saw it");
  await press(page, "Go back");
  await soon(textOf(region(page, "Mechanics"))).toContain("truck-2");
  await fillIn(page, "Swap in truck-call");
  await soon(noticeOn(page)).toContain("Back in the queue: truck-1, truck-2.");
});

test("a note whose answer was lost is added once, though Redis was away for the next try", async () => {
  const { typesOf, page } = await openShop();
  await loseNextAnswer(page, /\/note\?/);
  await press(page, /truck-1/);
  const form = await fillIn(page, "Note on truck-1", { Note: "driver called" });
  await soon(textOf(form.getByRole("alert"))).toContain("It is safe to try again.");
  const json = { code: "CONNECTION", detail: "Redis is away" };
  await page.route(/\/note\?/, (route) => route.fulfill({ status: 503, json }), { times: 1 });
  await Promise.all([page.waitForResponse(/\/note\?/), submit(form)]);
  await soon(textOf(form.getByRole("alert"))).toContain("It is safe to try again.");
  await submit(form);
  await form.waitFor({ state: "hidden" });
  expect(await typesOf("1")).toEqual(["enqueued", "noted"]);
});

test("editing a mechanic neither undoes a colleague's edit nor brings back one who was removed, and can be tried again", async () => {
  const { queue, page } = await openShop();
  const roster = new Roster(queue);
  await press(page, "m-1");
  await loseNextAnswer(page, /mechanics\/-\?/);
  const form = await fillIn(page, "Edit m-1", { Site: "elko" });
  await type(form, { "“elko” is a new site": true });
  await submit(form);
  await soon(textOf(form.getByRole("alert"))).toContain("It is safe to try again.");
  await submit(form);
  await soon(noticeOn(page)).toContain("Saved m-1.");

  await press(page, "Edit m-1");
  await type(form, { Site: "reno" });
  await roster.add({ name: "m-1", site: "elko", skills: ["brakes"] });
  await submit(form);
  await soon(textOf(form.getByRole("alert"))).toContain("The entry for m-1 has changed since you saw it.");
  expect((await roster.list())[0]).toMatchObject({ site: "elko", skills: ["brakes"] });
  await roster.remove("m-1");
  await submit(form);
  await soon(textOf(form.getByRole("alert"))).toBe("The roster here no longer has m-1.");
  expect(await roster.list()).toMatchObject([{ name: "m-2" }]);
});

test("trying Next job again after a lost answer gives one job, and says which", async () => {
  const { queue, page } = await openShop();
  await new Roster(queue).add({ name: "m-1", site: "reno", capacity: 2 });
  await loseNextAnswer(page, /\/next\?/);
  await press(page, "Next job for m-1");
  await press(page, "Try again");
  await soon(noticeOn(page)).toBe("m-1 now has truck-1. Dismiss");
  expect(idsOf(await queue.list())).toEqual(["2"]);
});

test("a second tap on Next job, quick or slow, neither fails nor presses the Start that took its place", async () => {
  const { typesOf, page } = await openShop();
  const next = page.getByRole("button", { name: "Next job for m-1", disabled: false });
  const { x, y } = await next.boundingBox();
  await holdTimers(page);
  await page.mouse.dblclick(x + 20, y + 20);
  await page.mouse.click(x + 20, y + 20);
  await page.getByRole("button", { name: "Start truck-1" }).waitFor();
  await page.mouse.click(x + 20, y + 20);
  await press(page, "Next job for m-2");
  await soon(noticeOn(page)).toBe("m-2 now has truck-2. Dismiss");
  expect(await typesOf("1")).toEqual(["enqueued", "claimed", "assigned"]);
});

test("holding Enter does one thing", async () => {
  const { typesOf, page } = await openShop();
  await page.getByRole("button", { name: "Next job for m-1", disabled: false }).focus();
  await page.keyboard.down("Enter");
  await page.getByRole("button", { name: "Start truck-1", disabled: false }).waitFor();
  for (let repeat = 0; repeat < 5; repeat++) await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await press(page, "Next job for m-2");
  await soon(textOf(region(page, "Mechanics"))).toContain("m-2 truck-2");
  expect(await typesOf("1")).toEqual(["enqueued", "claimed", "assigned"]);
});

test("a late answer neither swallows the next tap nor closes the form that it opens", async () => {
  const { queue, assigner, page } = await openShop();
  await assigner.next({ mechanic: "m-1" });
  const starts = [];
  await page.route(/\/start\?/, (route) => {
    starts.push(route.fetch().then((response) => () => route.fulfill({ response })));
  });
  await press(page, "Start truck-1");
  await press(page, "Complete truck-1");
  await page.getByLabel("Note").fill("new hose");
  await (await starts[0])();
  await soon(noticeOn(page)).toMatch(/has started on truck-1|Start truck-1: The server did not answer/);
  await submit(dialog(page, "Complete truck-1"));
  await soon(() => queue.get("1")).toMatchObject({ state: "completed", note: "new hose" });
});

test("a save that fails after its form was closed says so, and a later success does not hide that", async () => {
  const { queue, page } = await openShop();
  const saves = [];
  await page.route(/\/defer\?/, (route) => void saves.push(route), { times: 1 });
  await press(page, /truck-2/);
  await press(await fillIn(page, "Hold truck-2", { Reason: "no pads" }), "Go back");
  await press(page, "Close");
  await soon(async () => saves.length).toBe(1);
  await saves[0].abort();
  await press(page, "Next job for m-1");
  await soon(noticeOn(page)).toMatch(
    /Hold truck-2: The server did not answer.* m-1 now has truck-1|m-1 now has truck-1.* Hold truck-2: The server did not answer/,
  );
  await press(page, "Try again");
  await soon(() => queue.get("2")).toMatchObject({ state: "deferred", reason: "no pads" });
});

test("trying again after a lost answer adds the order once, and says that it was added", async () => {
  const { queue, page } = await openShop();
  await loseNextAnswer(page, /v1\/orders$/);
  const form = await fillIn(page, "Add order", { "Order number": "RO-9", Vehicle: "T-9", Minor: true });
  await soon(textOf(form.getByRole("alert"))).toContain("It is safe to try again.");
  await submit(form);
  await soon(noticeOn(page)).toContain("Added order RO-9.");
  expect(idsOf(await queue.list({ vehicle: "T-9" }))).toEqual(["RO-9"]);
});
