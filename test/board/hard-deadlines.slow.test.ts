import { expect } from "vitest";
import { order } from "../support/queue.ts";
import { openServer } from "../support/server.ts";
import { browserTests, dialog, fillIn, press, region, soon, submit, textOf, visit } from "./browser.ts";

const test = browserTests();
const QUESTION = "Must be done by then?";

test("a date that a person types is a hard deadline, and its card and drawer say so", async () => {
  const { queue, link } = await openServer();
  const page = await visit(await link(), { timezoneId: "UTC" });
  await press(page, "Add order");
  const form = dialog(page, "Add order");
  await form.getByLabel("Order number").fill("RO-1");
  await form.getByLabel("Vehicle", { exact: true }).fill("T-07");
  await form.getByLabel("Minor").check();
  await form.getByText("More").click();
  const [date, box] = [form.locator('[name="slaDeadline"]'), form.getByLabel(QUESTION)];
  for (const typed of ["2026-01-02T08:00", "", "2026-01-03T08:00"]) {
    await date.fill(typed);
    expect(await box.isChecked()).toBe(typed !== "");
  }
  await submit(form);
  await soon(textOf(region(page, "Escalated lane"))).toContain("Hard deadline");
  expect(await queue.get("RO-1")).toMatchObject({ hardDeadline: true, slaDeadline: "2026-01-03T08:00:00.000Z" });
  await press(page, /T-07/);
  await soon(textOf(page.locator("body"))).toContain("its hard deadline is 2d 8h away");
});

test("ticking the box makes the date that is shown hard, and a box that a person has unticked stays so", async () => {
  const { queue, producer, link } = await openServer();
  await producer.enqueue(order("1", "major"));
  const { slaDeadline } = await queue.get("1");
  const page = await visit(await link(), { timezoneId: "UTC" });
  await press(page, /truck-1/);
  await fillIn(page, "Edit truck-1", { [QUESTION]: true });
  await soon(() => queue.get("1")).toMatchObject({ hardDeadline: true, slaDeadline });
  await soon(textOf(page.locator(".lead"))).toContain("Hard deadline");
  await fillIn(page, "Edit truck-1", { [QUESTION]: false, Deadline: "2026-02-01T08:00" });
  await soon(() => queue.get("1")).toMatchObject({ hardDeadline: false, slaDeadline: "2026-02-01T08:00:00.000Z" });
});
