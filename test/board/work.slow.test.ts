import { Assigner, Roster } from "bayline";
import { expect } from "vitest";
import { HOUR, order } from "../support/queue.ts";
import { openServer } from "../support/server.ts";
import {
  browserTests,
  dialog,
  fillIn,
  noticeOn,
  press,
  region,
  soon,
  submit,
  textOf,
  type,
  vehiclesIn,
  visit,
} from "./browser.ts";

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
  await page.getByLabel("Out of service", { exact: true }).check();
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

test("an order's severity is changed, and it is held, resumed, assigned and put back, from its drawer", async () => {
  const { queue, producer, link } = await openServer();
  await new Roster(queue).add({ name: "m-1", site: "reno" });
  await new Roster(queue).add({ name: "m-2", site: "reno", skills: ["brakes"], bands: ["critical"] });
  await producer.enqueue(order("1", "minor", { skills: ["brakes"] }));
  const page = await visit(await link(), { timezoneId: "America/Los_Angeles" });
  await press(page, /truck-1/);
  const stored = () => queue.get("1");
  const standing = textOf(page.locator(".lead"));
  const Reason = "as agreed";

  await fillIn(page, "Change severity of truck-1", { Major: true, Reason });
  await soon(standing).toContain("Major");
  const hold = await fillIn(page, "Hold truck-1", { Reason, Until: "20026-01-05T08:00" });
  await page.locator('[name="until"][aria-invalid="true"]').fill("2026-01-05T08:00");
  await submit(hold);
  await soon(stored).toMatchObject({ state: "deferred", deferredUntil: "2026-01-05T16:00:00.000Z" });
  await press(page, "Resume truck-1");
  await soon(standing).toContain("Waiting in the major lane");
  await press(page, "Assign truck-1");
  await soon(() => page.locator("dialog option").allTextContents()).toEqual(["m-2 (reno), free"]);
  await type(dialog(page, "Assign truck-1"), { Reason });
  await submit(dialog(page, "Assign truck-1"));
  await soon(stored).toMatchObject({ mechanic: "m-2" });
  await fillIn(page, "Put back truck-1");
  await soon(stored).toMatchObject({ state: "waiting" });
  await soon(textOf(page.locator(".timeline"))).toMatch(
    /Added as minor .* Severity: minor → major as agreed .* Put on hold until Jan 5.* Resumed .* Given to m-2 Override .* Put back in the queue/,
  );
  expect(await textOf(page.locator(".timeline"))()).toContain("· a program on ");

  await press(page, "Close");
  await press(page, "m-1");
  await press(page, "Put off duty: m-1");
  await press(page, "Put off duty");
  await soon(textOf(region(page, "Mechanics"))).toContain("m-1 Off duty");
});

test("an edit changes only what was typed, says old and new, and a cancelled order can be reopened", async () => {
  const { queue, producer, link } = await openServer();
  const typed = { vehicle: "77", summary: "two\nlines", sites: ["rneo"], skills: ["a"], estimatedMinutes: 45.125 };
  await producer.enqueue(order("..", "minor", typed));
  const page = await visit(await link());
  await page.locator(".card").click();
  await press(page, "Edit 77");
  const form = dialog(page, "Edit 77");
  await press(form, "Another");
  await type(form, { Vehicle: "7", Site: "elko", "Site 2": "Portland, OR", Skills: "", Deadline: "2026-01-05T08:00" });
  await submit(form);
  await type(form, { "“elko” is a new site": true, "“Portland, OR” is a new site": true });
  await submit(form);
  await soon(() => queue.get("..")).toMatchObject({
    ...typed,
    vehicle: "7",
    sites: ["elko", "Portland, OR"],
    skills: [],
    slaDeadline: "2026-01-05T08:00:00.000Z",
  });
  for (const change of [
    "Vehicle: 77 → 7",
    "Site: rneo → elko or Portland, OR",
    "Skills: a → none",
    "Deadline: Jan 31, 12:00 AM → Jan 5, 8:00 AM",
  ]) {
    await soon(textOf(page.locator(".timeline:not(.reports)"))).toContain(change);
  }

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
  await type(form, { "“reno” is a new site": true });
  await press(form, "Add");
  await soon(textOf(form)).toContain("The roster already has m-1, at elko.");
  await form.getByLabel("Name").fill("m-2");
  await press(form, "Add");
  await press(page, "m-1");
  await press(page, "Remove m-1");
  await press(page, "Remove");
  await soon(() => roster.list()).toMatchObject([{ name: "m-2", site: "reno", skills: ["brakes", "tires"] }]);
});

test("every field of an order can be given in Add", async () => {
  const { queue, link } = await openServer();
  const page = await visit(await link());
  await press(page, "Add order");
  const form = dialog(page, "Add order");
  await form.getByText("More").click();
  await type(form, {
    Vehicle: "00601",
    "What is wrong": "Brake job",
    Site: "Portland, OR",
    Skills: "brakes, air",
    "Minutes of work": "90",
    Deadline: "2026-01-09T17:00",
    "Time reported": "2025-12-30T06:00",
    "Not before": "2026-01-02T06:00",
    "Severity score": "40",
    "Defect code": "BRK",
    "Other data": '{"odometer": 81200}',
  });
  await submit(form);
  await soon(() => queue.list({ state: "open" })).toMatchObject([
    {
      orderId: expect.stringMatching(/^B-\w{6}$/),
      vehicle: "00601",
      summary: "Brake job",
      sites: ["Portland, OR"],
      skills: ["brakes", "air"],
      estimatedMinutes: 90,
      slaDeadline: "2026-01-09T17:00:00.000Z",
      reportedAt: "2025-12-30T06:00:00.000Z",
      notBefore: "2026-01-02T06:00:00.000Z",
      severityBand: "major",
      defectKey: "BRK",
      data: { odometer: 81200 },
    },
  ]);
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
  await soon(atFault).toBe("vehicle: Fill this in.");
  await page.keyboard.type("truck-1\n");
  await soon(atFault).toBe("severityBand: Choose a severity, or tick out of service.");
  await page.getByRole("radio", { name: "Minor" }).check();
  await page.getByLabel("Minutes of work").fill("2 hours");
  await page.keyboard.press("Enter");
  await soon(atFault).toMatch(/^estimatedMinutes: Give a number/);
  await page.getByLabel("Minutes of work").fill("-5");
  await page.keyboard.press("Enter");
  await soon(atFault).toMatch(/^orderId: There is already an order 1/);
  await page.keyboard.type("2\n");
  await soon(atFault).toMatch(/^estimatedMinutes: Minutes of work must be a number/);
  await page.getByLabel("Minutes of work").fill("120");
  await page.keyboard.press("Enter");
  await soon(() => queue.list({ vehicle: "truck-1" })).toMatchObject([{ orderId: "1" }, { estimatedMinutes: 120 }]);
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
  await page.getByRole("button", { name: "Hold truck-2", disabled: false }).waitFor();
  await tabTo("Hold");
  await page.keyboard.press("Enter");
  await dialog(page, "Hold truck-2").waitFor();
  await page.keyboard.type("no parts / a week\n");
  await soon(() => queue.get("2")).toMatchObject({ state: "deferred", reason: "no parts / a week" });
  await soon(vehiclesIn(page.locator(".lanes"))).toEqual(["truck-c", "truck-1"]);
  await page.getByRole("button", { name: "Resume truck-2" }).waitFor();
  await soon(focused).toBe("Resume");
  await page.keyboard.press("Escape");
  await soon(() => page.locator("main:focus, main :focus").count()).toBe(1);

  await tabTo("truck-c");
  await producer.enqueue(order("d", "critical"));
  await producer.cancel("c", { reason: "sold" });
  await soon(focused).toMatch(/^truck-d/);

  await page.keyboard.type("/ck-1\n");
  await soon(vehiclesIn(dialog(page, "Search for ck-1"))).toEqual(["truck-1"]);
});

test("a mechanic's shift is set and corrected on the board, and duty follows it", async () => {
  const { queue, advance, link } = await openServer();
  await advance(15 * HOUR);
  const page = await visit(await link(), { timezoneId: "America/Chicago" });
  const form = await fillIn(page, "Add a mechanic", { Name: "Ana", Site: "Portland, OR", "Shift hours": "early" });
  await soon(textOf(form)).toContain('Shift hours "early" can\'t be read');
  await type(form, { "Shift hours": "6am-2:30pm", "Shift days": "mon-fri" });
  await submit(form);
  await soon(noticeOn(page)).toContain("Ana is on the roster at Portland, OR. On duty until Jan 1, 2:30 PM.");
  await press(page, "Ana");
  await fillIn(page, "Edit Ana", { Skills: "brakes", "Shift hours": "14:00-22:00" });
  await soon(textOf(dialog(page, "Mechanic Ana"))).toContain("Off duty until Jan 1, 2:00 PM");
  expect(await new Roster(queue).list()).toMatchObject([
    { skills: ["brakes"], shift: { hours: "14:00-22:00", days: "mon-fri", timezone: "America/Chicago" } },
  ]);
  await fillIn(page, "Put on duty: Ana", { Until: "2026-01-01T11:00" });
  await soon(noticeOn(page)).toContain("Ana: On duty until Jan 1, 11:00 AM.");
  await press(page, "Edit Ana");
  const edit = dialog(page, "Edit Ana");
  await edit.getByText("More").click();
  await type(edit, { "Shift 2 hours": "2-10", "Shift 2 days": "sat" });
  await submit(edit);
  await soon(textOf(edit)).toContain('Shift 2 hours "2-10" can\'t be read');
  await type(edit, { "Shift 2 hours": "2pm-10pm" });
  await submit(edit);
  await soon(textOf(dialog(page, "Mechanic Ana"))).toContain("14:00-22:00 mon-fri and 14:00-22:00 sat");
});
