import { Assigner, Roster } from "bayline";
import { expect } from "vitest";
import { order } from "../support/queue.ts";
import { openServer } from "../support/server.ts";
import { browserTests, dialog, press, region, soon, textOf, vehiclesIn, visit } from "./browser.ts";

const test = browserTests();

test("a foreman goes from the sign-in link to a completed critical", async () => {
  const { queue, producer, token, link } = await openServer();
  await token("foreman", "shop", ["reno"]);
  await new Roster(queue).add({ name: "m-12", site: "reno", skills: ["brakes"] });
  await producer.enqueue(order("RO-1", "minor", { vehicle: "T-07", sites: ["reno"] }));
  await new Assigner(queue).pass();
  const page = await visit(await link("foreman"));

  await press(page, "Add order");
  expect(page.url()).not.toContain("code");
  await page.getByLabel("Order number").fill("RO-2");
  await page.getByLabel("Vehicle", { exact: true }).fill("T-07");
  await page.getByLabel("Out of service").check();
  await page.getByLabel("Skills").fill("brakes, ");
  await press(page, "Add");
  await soon(vehiclesIn(region(page, "Critical lane"))).toEqual(["T-07"]);

  await press(page, "Swap in T-07");
  await press(dialog(page, "Swap in T-07"), "Swap");
  await soon(vehiclesIn(region(page, "Minor lane"))).toEqual(["T-07"]);
  // Both jobs are on one truck, and the lanes may be read a moment later than the mechanics.
  await soon(textOf(region(page, "Mechanics"))).toContain("T-07 Out of service");
  await press(page, "Start T-07");
  await press(page, "Complete T-07");
  await page.getByLabel("Note").fill("new chamber");
  await press(dialog(page, "Complete T-07"), "Complete");

  await soon(textOf(page.getByRole("status"))).toContain(
    "Completed order RO-2. Still open on T-07: 1 order. This does not clear its out-of-service hold.",
  );
  expect(await queue.get("RO-2")).toMatchObject({ state: "completed", mechanic: "m-12", note: "new chamber" });
  expect((await queue.history("RO-2")).map(({ type, by }) => `${type} ${by}`)).toEqual(
    ["enqueued", "assigned", "started", "completed"].map((type) => `${type} foreman`),
  );
});

test("an order is retuned, held, resumed, assigned and released from its drawer", async () => {
  const { queue, producer, link } = await openServer();
  await new Roster(queue).add({ name: "m-1", site: "reno" });
  await new Roster(queue).add({ name: "m-2", site: "reno", skills: ["brakes"], bands: ["critical"] });
  await producer.enqueue(order("1", "minor", { skills: ["brakes"] }));
  const page = await visit(await link(), { timezoneId: "America/Los_Angeles" });
  await press(page, /truck-1/);
  async function submit(verb, fill = async () => {}) {
    await press(page, `${verb} truck-1`);
    await page.getByLabel("Reason").fill("as agreed");
    await fill();
    await press(dialog(page, `${verb} truck-1`), verb);
  }
  const stored = () => queue.get("1");

  await submit("Retune", () => page.getByRole("radio", { name: "Major" }).check());
  await soon(stored).toMatchObject({ severityBand: "major" });
  await submit("Hold", () => page.getByLabel("Until").fill("20026-01-05T08:00"));
  await page.locator('[name="until"][aria-invalid="true"]').fill("2026-01-05T08:00");
  await press(dialog(page, "Hold truck-1"), "Hold");
  await soon(stored).toMatchObject({ state: "deferred", deferredUntil: "2026-01-05T16:00:00.000Z" });
  await press(page, "Resume truck-1");
  await soon(textOf(page.locator(".lead"))).toContain("Waiting in the major lane");
  await submit("Assign", async () => {
    expect(await page.locator("dialog option").allTextContents()).toEqual(["m-2 (reno), free"]);
  });
  await soon(stored).toMatchObject({ mechanic: "m-2" });
  await submit("Release");
  await soon(stored).toMatchObject({ state: "waiting" });

  await press(page, "Close");
  await press(page, "m-1");
  await press(page, "Put off duty: m-1");
  await press(page, "Put off duty");
  await soon(textOf(region(page, "Mechanics"))).toContain("m-1 Off duty");
});

test("an edit changes only what was typed, and a cancelled order can be reopened", async () => {
  const { queue, producer, link } = await openServer();
  await new Roster(queue).add({ name: "m-1", site: "Reno, NV" });
  await producer.enqueue(order("..", "minor", { vehicle: "7", summary: "two\nlines", sites: ["rneo"], skills: ["a"] }));
  const page = await visit(await link());
  await page.locator(".card").click();
  await press(page, "Edit 7");
  await producer.update("..", { estimatedMinutes: 45 });
  await dialog(page, "Edit 7").getByLabel("Site").fill("elko, reno,nv,");
  await page.getByLabel("Skills").fill("");
  await page.getByLabel("New SLA deadline").fill("2026-01-05T08:00");
  await press(page, "Save");
  await soon(() => queue.get("..")).toMatchObject({
    summary: "two\nlines",
    sites: ["elko", "Reno, NV"],
    skills: [],
    estimatedMinutes: 45,
    slaDeadline: "2026-01-05T08:00:00.000Z",
  });

  await press(page, "Cancel order on 7");
  await page.getByLabel("Reason").fill("sold");
  await press(page, "Cancel order");
  await soon(() => queue.get("..")).toMatchObject({ state: "cancelled", reason: "sold" });
  await press(page, "Reopen 7");
  await press(page, "Reopen");
  await soon(() => queue.get("..")).toMatchObject({ state: "waiting" });
});

test("a foreman keeps the roster, and can't overwrite a mechanic by adding the name again", async () => {
  const { queue, link } = await openServer();
  const roster = new Roster(queue);
  await roster.add({ name: "m-1", site: "elko" });
  const page = await visit(await link());
  await press(page, "Add a mechanic");
  const form = dialog(page, "Add a mechanic");
  await form.getByLabel("Name").fill("M-1");
  await form.getByLabel("Site").fill("reno");
  await form.getByLabel("Skills").fill("brakes, tires");
  await press(form, "Add");
  await soon(textOf(form)).toContain("The roster already has m-1, at elko.");
  await form.getByLabel("Name").fill("m-2");
  await press(form, "Add");
  await press(page, "m-1");
  await press(page, "Remove m-1");
  await press(page, "Remove");
  await soon(() => roster.list()).toMatchObject([{ name: "m-2", site: "reno", skills: ["brakes", "tires"] }]);
});

test("a refusal is shown beside its field, and nothing typed is lost", async () => {
  const { queue, producer, link } = await openServer();
  await producer.enqueue(order("1", "minor"));
  const page = await visit(await link());
  const atFault = () =>
    page.evaluate(() => {
      const field = document.activeElement;
      return `${field.name}: ${document.getElementById(field.getAttribute("aria-describedby"))?.textContent}`;
    });
  await press(page, "Add order");
  await page.getByLabel("Order number").fill("1");
  await page.keyboard.press("Enter");
  await soon(atFault).toBe("vehicle: Vehicle is required");
  await page.keyboard.type("truck-1\n");
  await soon(atFault).toBe("severityBand: Choose a band, or tick out of service.");
  await page.getByRole("radio", { name: "Minor" }).check();
  await page.getByLabel("Minutes of work").fill("2 hours");
  await page.keyboard.press("Enter");
  await soon(atFault).toMatch(/^estimatedMinutes: Minutes of work must be a number/);
  await page.getByLabel("Minutes of work").fill("120");
  await page.keyboard.press("Enter");
  await soon(atFault).toMatch(/^orderId: There is already an order 1/);
  await page.keyboard.type("2\n");
  await soon(() => queue.list({ vehicle: "truck-1" })).toMatchObject([{ orderId: "1" }, { estimatedMinutes: 120 }]);
});

test("a job that changed hands while its form was open is not completed", async () => {
  const { queue, producer, link } = await openServer();
  for (const name of ["m-1", "m-2"]) await new Roster(queue).add({ name, site: "reno" });
  await producer.enqueue(order("1", "major"));
  await new Assigner(queue).next({ mechanic: "m-1" });
  await producer.start("1", { mechanic: "m-1" });
  const page = await visit(await link());
  await press(page, "Complete truck-1");
  await new Assigner(queue).override("1", { mechanic: "m-2", reason: "m-1 was called out" });
  await press(dialog(page, "Complete truck-1"), "Complete");
  await soon(textOf(page.getByRole("alert"))).toContain("is held by m-2");
  expect(await queue.get("1")).toMatchObject({ state: "assigned" });
});

test("the keyboard alone reaches an order and acts on it, and focus is never dropped", async () => {
  const { queue, producer, link } = await openServer();
  await producer.enqueueMany([order("c", "critical"), order("1", "minor"), order("2", "minor")]);
  const page = await visit(await link());
  const focused = textOf(page.locator(":focus"));
  async function tabTo(text) {
    for (let tabs = 0; tabs < 30 && !(await focused()).startsWith(text); tabs++) await page.keyboard.press("Tab");
    expect(await focused()).toContain(text);
  }
  await page.locator(".card").first().waitFor();
  await tabTo("truck-c");
  for (const key of ["ArrowRight", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await soon(focused).toBe("Order 2");
  await page.keyboard.press("Escape");
  await soon(focused).toMatch(/^truck-2/);

  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Hold truck-2" }).waitFor();
  await tabTo("Hold");
  await page.keyboard.press("Enter");
  await dialog(page, "Hold truck-2").waitFor();
  await page.keyboard.type("no parts / a week\n");
  await soon(() => queue.get("2")).toMatchObject({ state: "deferred", reason: "no parts / a week" });
  await soon(vehiclesIn(page.locator(".lanes"))).toEqual(["truck-c", "truck-1"]);
  await soon(focused).toBe("Hold");
  await page.keyboard.press("Escape");
  await soon(() => page.locator("main:focus, main :focus").count()).toBe(1);

  await tabTo("truck-c");
  await producer.enqueue(order("d", "critical"));
  await producer.cancel("c", { reason: "sold" });
  await soon(focused).toMatch(/^truck-d/);

  await page.keyboard.type("/ck-1\n");
  await soon(vehiclesIn(dialog(page, "Vehicle ck-1"))).toEqual(["truck-1"]);
});

test("a late answer neither swallows the next tap nor closes the form that it opens", async () => {
  const { queue, producer, link } = await openServer();
  await new Roster(queue).add({ name: "m-1", site: "reno" });
  await producer.enqueue(order("1", "major"));
  await new Assigner(queue).pass();
  const page = await visit(await link());
  const starts = [];
  await page.route(/\/start\?/, (route) => {
    starts.push(route.fetch().then((response) => () => route.fulfill({ response })));
  });
  await page.getByRole("button", { name: "Start truck-1" }).evaluate((button) => {
    button.click();
    button.click();
  });
  await press(page, "Complete truck-1");
  await page.getByLabel("Note").fill("new hose");
  expect(starts).toHaveLength(1);
  await (await starts[0])();
  await soon(textOf(page.getByRole("status"))).toContain("m-1 has started on truck-1.");
  await press(dialog(page, "Complete truck-1"), "Complete");
  await soon(() => queue.get("1")).toMatchObject({ state: "completed", note: "new hose" });
});
