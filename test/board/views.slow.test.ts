import { Assigner, Roster, Scheduler } from "bayline";
import { expect } from "vitest";
import { DAY, HOUR, order, START } from "../support/queue.ts";
import { openServer } from "../support/server.ts";
import { browserTests, dialog, find, press, region, soon, textOf, vehiclesIn, visit } from "./browser.ts";

const test = browserTests();

test("a long lane hides no other, is read a page at a time, and is searched to its end by part of a name", async () => {
  const { producer, link } = await openServer();
  const old = Array.from({ length: 1200 }, (_, n) => order(`${n}`, "major", { reportedAt: START - 9 * DAY + n }));
  await producer.enqueueMany([...old, order("last", "minor")]);
  const page = await visit(await link());
  await soon(vehiclesIn(region(page, "Minor lane"))).toEqual(["truck-last"]);
  expect(await page.locator(".card").count()).toBe(21);

  await soon(vehiclesIn(await find(page, "K-1199"))).toEqual(["truck-1199"]);
  await press(page, "Close");

  await press(page, "See all 1,200");
  await press(page, "Next page");
  await soon(vehiclesIn(dialog(page, "Escalated lane"))).toEqual(old.slice(50, 100).map(({ vehicle }) => vehicle));
});

test("each count at the top opens the orders behind it", async () => {
  const { queue, producer, dispatcher, advance, link } = await openServer();
  for (const failing of [order("parked", "minor"), order("stuck", "critical")]) {
    await producer.enqueue(failing);
    for (let tries = 0; tries < 5; tries++) {
      await dispatcher.fail(await dispatcher.claim(), "no answer");
      await advance(HOUR / 2);
    }
  }
  const roster = new Roster(queue);
  for (const name of ["m-1", "m-2"]) await roster.add({ name, site: "reno" });
  await producer.enqueueMany([
    order("held", "critical", { outOfService: true }),
    order("hand", "critical"),
    order("left", "major"),
    order("lost", "minor", { sites: ["rneo"], reportedAt: START - 40 * DAY }),
  ]);
  await producer.defer("held", { reason: "part on order" });
  await new Assigner(queue).override("hand", { mechanic: "m-1", reason: "test" });
  await new Assigner(queue).override("left", { mechanic: "m-2", reason: "test" });
  await producer.start("left", { mechanic: "m-2" });
  await roster.off("m-2");
  await new Scheduler(queue).sweep();

  const page = await visit(await link());
  await soon(textOf(page.locator(".cases"))).toMatch(
    /truck-held Out of service .*On hold: part on order truck-hand .*With m-1, not started truck-left .*now off duty/,
  );
  const behind = {
    "Criticals waiting": "stuck",
    "Out of service": "held",
    "Criticals on hold": "held",
    "Criticals in hand": "hand",
    Stuck: "stuck",
    Overdue: "lost",
    "Nobody can take": "lost",
    Parked: "parked",
    "Left mid-job": "left",
    "On hold": "held",
  };
  for (const [name, id] of Object.entries(behind)) {
    await page.getByRole("button", { name: `1 ${name}` }).press("Enter");
    await soon(vehiclesIn(dialog(page, name))).toEqual([`truck-${id}`]);
    await page.keyboard.press("Escape");
  }
  expect(await textOf(region(page, "Backlog"))()).toMatch(/Critical 1 .* Major 0 .* Minor 1 /);
  expect(await textOf(region(page, "Waits"))()).toMatch(/Major ≤10s 1 taken/);
});

test.for(["Escape", "Close"])("what is opened in the same frame as %s stays open", async (way) => {
  const { producer, link } = await openServer();
  await producer.enqueue(order("call", "critical"));
  const page = await visit(await link());
  await press(page, "0 Overdue");
  await page.evaluate(async (way) => {
    const drawer = document.querySelector("dialog");
    const told = new Promise((resolve) => drawer.addEventListener("close", resolve));
    if (way === "Escape") drawer.requestClose();
    else drawer.querySelector(".heading button").click();
    await null;
    document.querySelector(".tile").click();
    await told;
  }, way);
  await soon(vehiclesIn(dialog(page, "Criticals waiting"))).toEqual(["truck-call"]);
  expect(await page.getByRole("button", { name: "Back" }).count()).toBe(0);
});

test("a vehicle with several out-of-service defects counts once, and a count too large for that says it is of orders", async () => {
  const { producer, link } = await openServer();
  const grounded = (id, vehicle) => order(id, "critical", { vehicle, outOfService: true });
  await producer.enqueueMany([grounded("brakes", "T-1"), grounded("tire", "t-1"), grounded("lamp", "T-2")]);
  const page = await visit(await link());
  await soon(textOf(page.locator(".tiles"))).toContain("3 Criticals waiting 2 Out of service 0");
  await producer.enqueueMany(Array.from({ length: 500 }, (_, n) => grounded(`${n}`, "T-2")));
  await soon(textOf(page.locator(".tiles"))).toContain("503 Criticals waiting 503 Out-of-service orders 0");
});

test("the site filter lasts through a reload, and a search finds a vehicle at any site", async () => {
  const { queue, producer, link } = await openServer();
  await new Roster(queue).add({ name: "m-1", site: "Elko" });
  await producer.enqueueMany([
    order("a", "minor", { sites: ["Reno & Sparks"] }),
    order("b", "major", { sites: ["Elko"], vehicle: "00601", estimatedMinutes: 90 }),
    order("c", "minor", { sites: ["Elko"], vehicle: "00601", summary: "Wiper torn" }),
  ]);
  const page = await visit(await link());
  await page.getByLabel("Site").selectOption("Reno & Sparks");
  await page.reload();
  await soon(vehiclesIn(page.locator(".lanes"))).toEqual(["truck-a"]);

  await press(await find(page, " 00601 "), /Wiper torn/);
  await soon(textOf(dialog(page, "Order c"))).toMatch(
    /a minor first rises after 5d.*1 ahead at Elko.*Expected start In 1h 30m.*this vehicle 00601 Major.*Added as minor/i,
  );
});

test("markup in users' text stays text, and any id can be opened", async () => {
  const { queue, producer, link } = await openServer();
  const markup = `<img src=x onerror="document.title='ran'"><i>&amp;`;
  await new Roster(queue).add({ name: markup, site: markup, skills: [markup] });
  const ids = ["..", `a/b?c=d#${markup}`];
  for (const id of ids) {
    await producer.enqueue(order(id, "major", { vehicle: markup, summary: markup, sites: [markup], skills: [markup] }));
    await producer.note(id, { note: markup, by: markup });
  }
  const page = await visit(await link());
  await soon(vehiclesIn(region(page, "Major lane"))).toEqual([markup, markup]);
  for (const [index, id] of ids.entries()) {
    await page.locator(".lane .card").nth(index).click();
    await soon(textOf(dialog(page, `Order ${id}`).locator(".timeline"))).toContain(`Noted ${markup}`);
    expect(await page.locator('i, img[src="x"]').count()).toBe(0);
    await press(page, "Close");
  }
  await press(page, `Next job for ${markup}`);
  await soon(textOf(page.getByRole("status"))).toContain(`${markup} now has ${markup}.`);
  expect(await page.locator('i, img[src="x"]').count()).toBe(0);
});
