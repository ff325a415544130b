import { Assigner, Roster } from "bayline";
import { expect } from "vitest";
import { DAY, HOUR, MINUTE, order, START } from "../support/index.ts";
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
  vehiclesIn,
  visit,
} from "./browser.ts";
import { checkScreen } from "./screens.ts";

const test = browserTests();

const ANA = { name: "Ana", site: "reno", shift: { hours: "06:00-14:00", timezone: "UTC" } };

test("time off is set, changed and ended before a shift with no job handed out, and a night is not time worked", async () => {
  const { queue, producer, advance, link } = await openServer();
  const assigner = new Assigner(queue);
  await advance(5 * HOUR);
  await new Roster(queue).add(ANA);
  await producer.enqueue(order("1", "major"));
  const page = await visit((await link()).replace("/#", "/?mechanic=Ana#"));
  await fillIn(page, "Time off: Ana", { Reason: "sick" });
  await soon(noticeOn(page)).toContain("Ana: Off duty until Jan 2, 6:00 AM (time off).");
  await fillIn(page, "Change time off: Ana", { Until: "2026-01-04T00:00" });
  await soon(noticeOn(page)).toContain("Ana: Off duty until Jan 4, 6:00 AM (time off).");
  await checkScreen(page, "time-off");
  await press(page, "End time off: Ana");
  await soon(noticeOn(page)).toContain("Ana: Off duty until Jan 1, 6:00 AM.");
  expect(await assigner.pass()).toEqual([]);

  await advance(8.5 * HOUR);
  await assigner.pass();
  await producer.start("1", { mechanic: "Ana" });
  await advance(16 * HOUR + 45 * MINUTE);
  await producer.note("1", { note: "makes the board read" });
  await soon(textOf(dialog(page, "Mechanic Ana"))).toContain("With Ana, working 45m");
  await press(page, "Close");
  await soon(textOf(region(page, "Mechanics"))).toContain("Working 45m");
});

test("a lone mechanic adds a defect on their truck, holds in place of putting back, and is told why nothing is waiting", async () => {
  const server = await openServer();
  const { queue, producer } = server;
  await new Roster(queue).add({ name: "Ana", site: "reno" });
  await producer.enqueueMany(["1", "2", "3"].map((id) => order(id, "major", { sites: ["reno"] })));
  await producer.locate("truck-2", "away");
  await producer.locate("truck-3", { at: "elko" });
  await new Assigner(queue).pass();
  const phone = await openPhone(server, "Ana");
  await fillIn(phone, "Add order", { Minor: true, Skills: "welding" });
  await soon(() => queue.list({ vehicle: "truck-1" })).toMatchObject([{ skills: ["welding"] }]);

  await press(phone, "Put back truck-1");
  await soon(textOf(dialog(phone, "Put back truck-1"))).toContain("Ana may be given it again at once");
  await checkScreen(phone, "put-back");
  await press(phone, "Hold instead");
  await type(dialog(phone, "Hold truck-1"), { Reason: "no pads" });
  await submit(dialog(phone, "Hold truck-1"));
  await press(phone, "Next job for Ana");
  await soon(noticeOn(phone)).toContain(
    "Nothing is waiting that Ana can take. For 1 order, the truck is away. For 1 order, the truck is at elko. " +
      "For 1 order, the skill welding is needed. 1 order is on hold or not yet due.",
  );
  await soon(textOf(region(phone, "Likely next"))).toContain("Once its truck is here truck-2");
  await checkScreen(phone, "why-idle");
});

test("a card gives its defect the room that empty lanes had, and paging keeps the focus and the place, with a total", async () => {
  const { producer, advance, link } = await openServer();
  await advance(400 * DAY);
  const details = { summary: "REPAIR: NORMAL WEAR (TARGET)", sites: ["WATER WORKS/PROPANE AND NEW EQUIPMENT SHOP"] };
  await producer.enqueueMany(
    Array.from({ length: 120 }, (_, n) => order(`2023-3001-${n}`, "major", { ...details, reportedAt: START + n })),
  );
  const page = await visit(await link());
  const lane = region(page, "Escalated lane");
  const isCut = (box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight + 1;
  expect(await lane.locator(".defect").first().evaluate(isCut)).toBe(false);
  expect(await textOf(lane)()).not.toContain("Counts as");
  for (const [width, height] of [
    [390, 780],
    [768, 1024],
    [1024, 768],
    [1440, 810],
  ]) {
    await page.setViewportSize({ width, height });
    const [full, all] = [await lane.boundingBox(), await page.locator(".lanes").boundingBox()];
    expect((full.width * full.height) / (all.width * all.height), `at ${width}`).toBeGreaterThan(0.5);
  }
  const widthOf = async (name) => (await region(page, name).boundingBox()).width;
  expect((await widthOf("Major lane")) + (await widthOf("Minor lane"))).toBeLessThan(1440 / 4);

  await press(page, "See all 120");
  const list = dialog(page, "Escalated lane");
  await list.getByRole("button", { name: "Next page" }).focus();
  for (const place of ["Page 2 of 3 · 120 orders", "Page 3 of 3 · 120 orders"]) {
    await page.keyboard.press("Enter");
    await soon(textOf(list.locator(".pager"))).toContain(place);
    expect(await textOf(page.locator(":focus"))()).toBe("Next");
  }
  await press(list, /truck-2023-3001-118/);
  await press(page, "Back");
  await soon(vehiclesIn(page.locator(".card:focus"))).toEqual(["truck-2023-3001-118"]);
  await checkScreen(page, "paging");
});

test("a list of two kinds of order keeps its total on later pages, without asking again for the kind that has ended", async () => {
  const { queue, producer, dispatcher, link } = await openServer();
  await producer.enqueueMany(Array.from({ length: 52 }, (_, n) => order(`${n}`, "critical")));
  await new Assigner(queue).next({ mechanic: "Ana" });
  for (let n = 0; n < 51; n++) await dispatcher.claim();
  const page = await visit((await link()).replace("/#", "/?list=criticals-in-hand#"));
  await soon(textOf(page.locator(".pager"))).toContain("Page 1 of 2 · 52 orders");
  await press(page, "Next page");
  await soon(textOf(page.locator(".pager"))).toContain("Page 2 of 2 · 52 orders");
  expect(await page.locator(".panel .card").count()).toBe(1);
  const asked = [];
  page.on("request", (sent) => /total=/.test(sent.url()) && asked.push(new URL(sent.url()).searchParams.get("state")));
  await producer.note("0", { note: "makes the board read" });
  await soon(async () => asked).toContain("claimed");
  expect(asked).not.toContain("assigned");
});

test("a slip in a second shift is pointed out in its own box, though the first has been emptied", async () => {
  const { queue, link } = await openServer();
  await new Roster(queue).add(ANA);
  const page = await visit((await link()).replace("/#", "/?mechanic=Ana#"));
  await press(page, "Edit Ana");
  const form = dialog(page, "Edit Ana");
  await form.getByText("More").click();
  await type(form, { "Shift hours": "", "Shift days": "", "Shift 2 hours": "2-10" });
  await submit(form);
  await soon(textOf(form)).toContain('Shift 2 hours "2-10" can\'t be read');
  expect(await form.locator('[aria-invalid="true"]').inputValue()).toBe("2-10");
});

test("Cancel says which defect it would close, and someone who goes home sick has the reason recorded", async () => {
  const { queue, producer, link } = await openServer();
  await new Roster(queue).add({ name: "Ana", site: "reno" });
  await producer.enqueue(order("1", "critical", { summary: "Air leak", outOfService: true }));
  await new Assigner(queue).pass();
  const page = await visit((await link()).replace("/#", "/?order=1#"));
  await press(page, "Cancel order on truck-1");
  await soon(textOf(dialog(page, "Cancel order on truck-1"))).toContain(
    "This closes order 1 (Air leak, out of service) with no repair, and takes it from Ana.",
  );
  await page.goto(new URL("?mechanic=Ana", page.url()).href);
  await fillIn(page, "Put off duty: Ana", { Reason: "sick" });
  await soon(() => queue.events({ after: "0-0" })).toContainEqual(
    expect.objectContaining({ change: "off", reason: "sick" }),
  );
});
