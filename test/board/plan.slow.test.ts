import { expect } from "vitest";
import { openShop } from "../floor/shop.ts";
import { HOUR, order, START } from "../support/index.ts";
import { serveQueue } from "../support/server.ts";
import { browserTests, dialog, PHONE, press, region, soon, submit, textOf, type, visit } from "./browser.ts";
import { checkScreen } from "./screens.ts";

const test = browserTests();
const iso = (hours) => new Date(START + hours * HOUR).toISOString();
const shift = { hours: "08:00-16:00", days: "mon-fri", timezone: "UTC" };
const job = (id, band, more = {}) => order(`RO-${id}`, band, { vehicle: `T-${id}`, sites: ["reno"], ...more });
const barsIn = (locator) => () =>
  locator.locator(".bar").evaluateAll((bars) => bars.map(({ title }) => title.replace(/\s/g, " ")));

/** At 10:00 on Thursday, Ana has had RO-1 for two hours. */
async function openFleet() {
  const shop = await openShop({ ana: { shift }, eli: { shift, site: "elko" } });
  const { producer, pass, goTo, queue } = shop;
  await goTo(iso(8));
  await producer.enqueueMany([
    job(1, "critical", { estimatedMinutes: 240 }),
    job(2, "major", { estimatedMinutes: 360, summary: "Clutch slips" }),
    job(3, "minor", { summary: "Wiper torn" }),
    job(4, "minor", { skills: ["welding"], hardDeadline: true, slaDeadline: iso(40) }),
    job(5, "major", { sites: ["elko"], notBefore: iso(33) }),
  ]);
  await producer.locate("T-3", "away");
  await pass();
  await goTo(iso(10));
  return { ...shop, ...(await serveQueue(queue)) };
}

function plansAskedBy(page) {
  const asked = [];
  page.on("request", (sent) => sent.url().includes("/v1/plan") && asked.push(sent.url()));
  return asked;
}

test("the plan shows each day's jobs, the trucks to call in and what is at risk, and each leads to its order", async () => {
  const { link } = await openFleet();
  const page = await visit(await link());
  await press(page, "Menu");
  await press(page, "Plan");
  const plan = dialog(page, "Plan");
  await soon(barsIn(plan)).toEqual([
    "T-1, order RO-1, until 12:00 PM. Critical, in hand",
    "T-2, order RO-2, 12:00 PM to 4:00 PM. Major",
  ]);
  expect(await textOf(plan)()).toContain("New criticals will move it");
  expect(await textOf(region(page, "At risk"))()).toMatch(
    /RO-4 T-4 reno Jan 2, 4:00 PM nobody at its site has the skill welding/,
  );
  await checkScreen(page, "plan");

  await press(plan, "Tomorrow 2 to call in");
  const tomorrow = [
    "T-5, order RO-5, 9:00 AM to 11:00 AM. Major",
    "T-2, order RO-2, until 10:00 AM. Major",
    "T-3, order RO-3, 10:00 AM to 12:00 PM. Minor",
  ];
  await soon(barsIn(plan)).toEqual(tomorrow);
  const calls = region(page, "Trucks to call in to reno on Friday, January 2");
  expect(await textOf(calls)()).toContain("10:00 AM T-3 2h RO-3 away");
  const [first, second] = await Promise.all([1, 2].map((place) => plan.locator(".bar").nth(place).boundingBox()));
  expect(second.x).toBeCloseTo(first.x + first.width, 0);
  for (const [button, orderId] of [
    [plan.locator(".bar").first(), "RO-5"],
    [calls.getByRole("button", { name: "RO-3" }), "RO-3"],
    [region(page, "At risk").getByRole("button", { name: "RO-4" }), "RO-4"],
  ] as const) {
    await button.click();
    await press(dialog(page, `Order ${orderId}`), "Back");
    await soon(barsIn(plan)).toEqual(tomorrow);
  }

  await page.emulateMedia({ media: "print", colorScheme: "dark" });
  expect(await textOf(page.locator(".board"))()).not.toMatch(/Menu|Print|Close|Mechanics/);
  expect(await plan.evaluate((sheet) => getComputedStyle(sheet).backgroundColor)).toBe("rgb(255, 255, 255)");
  expect(await calls.isVisible()).toBe(true);
});

test("a short job's label is whole, and its bar still begins under its hour", async () => {
  const { queue, producer } = await openShop({ ana: { shift } });
  const minutes = [5, 10, 15, 30, 120];
  await producer.enqueueMany([
    ...minutes.map((estimatedMinutes, id) => job(id, "major", { estimatedMinutes, reportedAt: START - HOUR + id })),
    job(9, "minor", { vehicle: "1FUJGLDR7CLBP8834", estimatedMinutes: 20 }),
  ]);
  const page = await visit((await (await serveQueue(queue)).link()).replace("#", "?office=plan#"));
  const bars = page.locator(".bar");
  await soon(() => bars.count()).toBe(6);
  const overflowing = (all) => all.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.textContent);
  for (const width of [1440, 768]) {
    await page.setViewportSize({ width, height: 1024 });
    const boxes = await bars.evaluateAll((all) => all.map((bar) => bar.getBoundingClientRect().toJSON()));
    expect(await page.locator(".bar > :not(.hours), .shop-day td").evaluateAll(overflowing)).toEqual([]);
    for (const [place, box] of boxes.slice(1).entries()) expect(box.left).toBeCloseTo(boxes[place].right, 0);
    const nine = await page.locator(".ticks span", { hasText: /^9/ }).boundingBox();
    expect(boxes[4].left).toBeCloseTo(nine.x, 0);
  }
  await checkScreen(page, "short-jobs");
  await page.emulateMedia({ media: "print" });
  expect(await page.locator(".time-line, .bar").evaluateAll(overflowing)).toEqual([]);
  expect(
    await page
      .locator(".hours")
      .first()
      .evaluate((hours) => getComputedStyle(hours).clipPath),
  ).toBe("none");
});

test("a site is told that another site's order grounds a truck, before calling it in and beside its own critical", async () => {
  const { queue, producer } = await openShop({ ana: { shift } });
  await producer.enqueueMany([
    job(1, "minor"),
    job(2, "critical"),
    ...["T-1", "T-2"].map((vehicle) => order(vehicle, "critical", { vehicle, sites: ["elko"], outOfService: true })),
  ]);
  await producer.defer("RO-2", { reason: "parts" });
  const { token, link } = await serveQueue(queue);
  await token("reno", "shop", ["reno"]);
  const page = await visit(await link("reno"));
  await soon(textOf(page.locator(".cases"))).toContain("T-2 Out of service");
  await press(page, "Menu");
  await press(page, "Plan");
  await soon(textOf(page.locator(".shop-day tbody"))).toBe("8:00 AM T-1 2h RO-1 out of service");
});

test("on a phone the plan keeps to the board's site, and is made again on request or when it is old, not at each event", async () => {
  const { link, producer, goTo } = await openFleet();
  const page = await visit((await link()).replace("#", "?site=elko&office=plan#"), PHONE);
  const plan = dialog(page, "Plan");
  await soon(textOf(plan)).toContain("T-5 9:00 AM to 11:00 AM");
  expect(await textOf(plan)()).not.toMatch(/reno|RO-4/);
  await checkScreen(page, "plan-phone");

  const asked = plansAskedBy(page);
  await producer.enqueue(job(6, "critical", { sites: ["elko"] }));
  await soon(() => page.title()).toContain("1 critical");
  await press(plan, "Plan again");
  await soon(textOf(plan)).toContain("T-6 10:00 AM to 12:00 PM");
  expect(asked).toHaveLength(1);
  await goTo("2026-01-01T10:10Z");
  await producer.enqueue(job(7, "critical", { sites: ["elko"] }));
  await soon(textOf(plan)).toContain("T-7 12:10 PM to 2:10 PM");
});

test("a mechanic's own page shows what is likely next, and drops a job that is no longer to be had", async () => {
  const { api, link, producer } = await openFleet();
  await api("POST /v1/tokens", { name: "phone", role: "mechanic", mechanic: "ana" });
  const page = await visit(await link("phone"), PHONE);
  const next = textOf(region(page, "Likely next"));
  await soon(next).toMatch(/About Jan 1, 12:00 PM T-2 .*Clutch slips.* About Jan 2, 10:00 AM T-3 .*Wiper torn/);
  expect(await next()).not.toMatch(/RO-1|RO-5/);
  await region(page, "Likely next").scrollIntoViewIfNeeded();
  await checkScreen(page, "likely-next");
  const asked = plansAskedBy(page);
  await producer.cancel("RO-2", { reason: "Sold" });
  await soon(next).not.toContain("RO-2");
  expect(asked).toEqual([]);
  await producer.complete("RO-1", { mechanic: "ana" });
  await soon(next).toMatch(/Once its truck is here T-3/);
});

test("a director learns what one more mechanic would have changed, and how many each shop needs", async () => {
  const { queue, producer, goTo } = await openShop({ ana: {}, eli: { site: "elko" } });
  // Each takes 2 hours and is due in 3, so a mechanic finishes only one in time.
  await producer.enqueueMany([1, 2, 3].map((id) => job(id, "major", { slaDeadline: iso(3) })));
  await goTo(iso(48));
  const page = await visit((await (await serveQueue(queue)).link()).replace("#", "?office=what-if#"), PHONE);
  const whatIf = dialog(page, "What if");
  await whatIf.getByLabel("At", { exact: true }).selectOption("reno");
  await submit(whatIf);
  await soon(textOf(whatIf)).toContain(
    "With one more mechanic at reno, 1 of the 3 orders of the last 90 days would have been late. That is 1 fewer than with today's mechanics.",
  );
  expect(await textOf(region(page, "What would have changed"))()).toContain("Of those, late 2 1");
  expect(await textOf(region(page, "How many mechanics each site needs"))()).toContain("reno 1 3");
  expect(await textOf(whatIf)()).toContain("orders on time, you need 4 mechanics. You have 2.");
  expect(await textOf(whatIf)()).not.toContain("backlog");
  await checkScreen(page, "what-if");

  await whatIf.getByLabel("With", { exact: true }).selectOption("One mechanic fewer");
  await submit(whatIf);
  await soon(textOf(whatIf.getByRole("alert"))).toContain("nobody could ever take 3 orders");

  await type(whatIf, { "Days to look back": "1" });
  await submit(whatIf);
  await soon(textOf(whatIf)).toContain("No order was reported in those days");
  expect(await textOf(whatIf)()).not.toContain("would have been late");
});
