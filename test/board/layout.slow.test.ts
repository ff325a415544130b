import { Assigner, Roster } from "bayline";
import { expect } from "vitest";
import { HOUR, order, START } from "../support/queue.ts";
import { openServer } from "../support/server.ts";
import { browserTests, dialog, noticeOn, press, region, soon, textOf, visit } from "./browser.ts";

const test = browserTests();

function boxesOf(page, selector) {
  return page
    .locator(selector)
    .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()).filter((box) => box.height > 0));
}

test("a wall and a tablet, any way up, show a whole card of every lane without scrolling, and targets fit a finger", async () => {
  const { queue, producer, link } = await openServer();
  await new Roster(queue).add({ name: "m-1", site: "reno" });
  const long = { vehicle: "1FUJGLDR7CLBP8834", summary: "word ".repeat(60), sites: ["reno"] };
  const bands = ["critical", "major", "minor"] as const;
  await producer.enqueueMany(
    Array.from({ length: 120 }, (_, n) => order(`${n}`, bands[n % 3], { ...long, reportedAt: START - n * 5 * HOUR })),
  );
  const page = await visit(await link(), { hasTouch: true });
  await page.locator(".card").first().waitFor();
  for (const [width, height] of [
    [1920, 1080],
    [1024, 768],
    [960, 600],
    [768, 1024],
  ]) {
    await page.setViewportSize({ width, height });
    const [lanes, heads] = [await boxesOf(page, ".lane"), await boxesOf(page, ".lane li:first-child .card")];
    expect({
      size: await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]),
      whole: heads.filter((head, place) => head.bottom <= lanes[place].bottom).length,
      small: (await boxesOf(page, "button, input, select")).filter((box) => box.height < 44).length,
    }).toEqual({ size: [width, height], whole: 4, small: 0 });
  }
  await page.getByRole("button", { name: "Mechanics" }).tap();
  await soon(textOf(region(page, "Mechanics"))).toContain("m-1 Free");
});

test("a wall shows each mechanic's whole name and job, counts the cases that do not fit, and has no tile for a rare zero", async () => {
  const { queue, producer, link } = await openServer();
  await new Roster(queue).add({ name: "Konstantinos", site: "reno" });
  await producer.enqueue(order("RO-1042", "major", { summary: "Coolant leak" }));
  await new Assigner(queue).pass();
  for (let n = 0; n < 7; n++) {
    await producer.enqueue(order(`held-${n}`, "critical"));
    await producer.defer(`held-${n}`, { reason: "the part is on order from the factory" });
  }
  const page = await visit(await link(), { viewport: { width: 1600, height: 900 } });
  await soon(textOf(region(page, "Mechanics"))).toContain(
    "Konstantinos truck-RO-1042 Not started Coolant leak RO-1042",
  );
  const name = await page.locator(".name").evaluate((button) => {
    const range = document.createRange();
    range.selectNodeContents(button);
    return { lines: range.getClientRects().length, isCut: button.scrollWidth > button.clientWidth };
  });
  expect(name).toEqual({ lines: 1, isCut: false });
  expect(await textOf(page.locator(".tiles"))()).toBe(
    "0 Criticals waiting 0 Out of service 7 Criticals on hold 0 Overdue 7 On hold",
  );

  const cases = await boxesOf(page, ".cases > li");
  expect(cases.at(-1).right).toBeLessThanOrEqual(1600);
  await press(page, `${7 - (cases.length - 1)} more`);
  await soon(() => dialog(page, "Needs a person").locator(".card").count()).toBe(7);
});

test("on a phone nothing is wider than the screen, and a notice covers no button", async () => {
  const { queue, link } = await openServer();
  for (let n = 0; n < 12; n++) await new Roster(queue).add({ name: `m-${n}`, site: "reno" });
  const page = await visit(await link(), { viewport: { width: 360, height: 640 } });
  await press(page, "Mechanics");
  await press(page, "Next job for m-9");
  await soon(noticeOn(page)).toContain("Nothing is waiting that m-9 can take.");
  await page.evaluate(() => scrollTo(0, 1e6));
  const [[notice], buttons] = [await boxesOf(page, ".notice"), await boxesOf(page, ".mechanics button")];
  expect(buttons.at(-1).bottom).toBeLessThanOrEqual(notice.top);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});
