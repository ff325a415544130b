import { readFileSync } from "node:fs";
import { connect } from "bayline";
import { strFromU8, unzipSync } from "fflate";
import { expect } from "vitest";
import { loadSample, QUEUE_NAME } from "../format/samples.ts";
import { afterUse, startRedis } from "../support/index.ts";
import { DAY, HOUR, order, START } from "../support/queue.ts";
import { openServer, serveQueue } from "../support/server.ts";
import {
  browserTests,
  dialog,
  fillIn,
  find,
  noticeOn,
  PHONE,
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

test("a cancelled order is found again by its number, and reopened", async () => {
  const { queue, producer, link } = await openServer();
  await producer.enqueue(order("RO-1042", "minor", { vehicle: "T-7" }));
  const page = await visit(await link());
  await page.locator(".card").click();
  await fillIn(page, "Cancel order on T-7", { Reason: "sold" });
  await soon(noticeOn(page)).toContain("Cancelled order RO-1042.");
  await press(page, "Close");
  await press(await find(page, "1042"), /Cancelled Jan 1, 12:00 AM: sold/);
  await fillIn(page, "Reopen T-7");
  await soon(() => queue.get("RO-1042")).toMatchObject({ state: "waiting" });
});

test("a vehicle shows its past repairs, latest first, and its arrival and leaving are recorded there", async () => {
  const { queue, producer, advance, link } = await openServer();
  for (const summary of ["Wiper torn", "Lamp out"]) {
    await producer.enqueue(order(summary, "minor", { vehicle: "T-7" }));
    await producer.complete(summary, { note: "replaced" });
    await advance(DAY);
  }
  const page = await visit(await link());
  await press(await find(page, "t-7"), "Vehicle T-7");
  const drawer = page.getByRole("dialog").first();
  await soon(textOf(drawer)).toMatch(
    /Past repairs .*Lamp out Repaired Jan 2, 12:00 AM: replaced .*Wiper torn Repaired Jan 1/i,
  );
  await page.getByRole("button", { name: /It has arrived/ }).click();
  await page.keyboard.type("Portland, OR\n");
  await soon(textOf(drawer)).toContain("It is at Portland, OR.");
  await page.getByRole("button", { name: /It has left/ }).click();
  await press(page, "Save");
  await soon(() => queue.vehicle("T-7")).toMatchObject({ whereabouts: "away" });
});

test("an order's audit says how long it waited and what went ahead, at an address of its own", async () => {
  const { producer, dispatcher, advance, link } = await openServer();
  await producer.enqueueMany([order("slow", "minor"), order("call", "critical")]);
  await advance(2 * HOUR);
  await dispatcher.claim();
  const page = await visit(await link());
  await press(page, /truck-slow/);
  await press(page, "Audit");
  await page.reload();
  await soon(textOf(dialog(page, "Audit of order slow"))).toMatch(
    /Waited 2h so far.*It was critical 1 order.* call tester It was critical/,
  );
});

test("Back leaves a drawer a step at a time, even one opened by its address, and a list keeps its page", async () => {
  const { url, producer, link } = await openServer();
  await producer.enqueueMany(
    Array.from({ length: 60 }, (_, n) => order(`${n}`, "minor", { reportedAt: START - HOUR + n })),
  );
  const page = await visit(await link());
  const list = dialog(page, "Minor lane");
  await press(page, "See all 60");
  await press(page, "Next page");
  await press(list, /truck-55/);
  await dialog(page, "Order 55").waitFor();
  expect(page.url()).toBe(`${url}/?order=55`);
  await page.goBack();
  await soon(async () => (await vehiclesIn(list)())[0]).toBe("truck-50");
  await page.reload();
  await soon(async () => (await vehiclesIn(list)())[0]).toBe("truck-50");
  await page.goBack();
  await list.waitFor({ state: "detached" });

  await page.goto(`${url}/?vehicle=truck-3`);
  await dialog(page, "Vehicle truck-3").waitFor();
  await page.goBack();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  expect(page.url()).toBe(`${url}/`);
});

test("an export has the orders of the chosen site and days, by the browser's clock", async () => {
  const { producer, link } = await openServer();
  await producer.enqueueMany([
    order("late", "minor", { sites: ["reno"], reportedAt: "2025-12-30T23:30:00-08:00" }),
    order("next-day", "minor", { sites: ["reno"], reportedAt: "2025-12-31T00:30:00-08:00" }),
    order("other", "minor", { sites: ["elko"], reportedAt: "2025-12-30T12:00:00-08:00" }),
  ]);
  const page = await visit(await link(), { timezoneId: "America/Los_Angeles" });
  await page.getByLabel("Site").selectOption("reno");
  await press(page, "Menu");
  await press(page, "Export");
  await type(dialog(page, "Export"), { From: "2025-12-30", To: "2025-12-30" });
  const [book] = await Promise.all([page.waitForEvent("download"), submit(dialog(page, "Export"))]);
  expect(strFromU8(unzipSync(readFileSync(await book.path()))["xl/worksheets/sheet1.xml"])).toMatch(
    /Order number.*What is wrong.*truck-late/s,
  );
  await dialog(page, "Export").getByLabel("CSV").check();
  const [file] = await Promise.all([page.waitForEvent("download"), submit(dialog(page, "Export"))]);
  expect(file.suggestedFilename()).toBe("open-orders-2025-12-31.csv");
  expect(readFileSync(await file.path(), "utf8").match(/truck-[\w-]+/g)).toEqual(["truck-late"]);
});

test("an admin changes the policy in days and hours, and anyone can read it and its history", async () => {
  const { queue, token, link } = await openServer();
  const before = await queue.setPolicy({ minorSlaMs: 20 * DAY + 1 });
  const page = await visit((await link()).replace("/#", "/?office=policy#"));
  const form = await fillIn(page, "Change the policy", { "A minor joins the major lane after (days)": "900" });
  await soon(textOf(form)).toContain("must not be later than “A minor is escalated after (days)”");
  await type(form, {
    "A minor joins the major lane after (days)": "2.5",
    "A critical is due after (hours)": "6",
    Reason: "winter",
  });
  await submit(form);
  await soon(() => queue.policy()).toEqual({ ...before, minorRisesAfterMs: 60 * HOUR, criticalSlaMs: 6 * HOUR });

  await token("wall", "viewer");
  const wall = await visit((await link("wall")).replace("/#", "/?office=policy#"));
  await soon(textOf(dialog(wall, "Policy"))).toMatch(
    /Only an admin can change it.*A critical is due after: 4h → 6h winter/,
  );
});

test("the policy's history of a migrated queue starts from the policy that it had", async () => {
  const server = await startRedis();
  await loadSample(server.client(), 1);
  const queue = await connect({ redis: server.url, queue: QUEUE_NAME });
  afterUse(() => queue.close());
  const { link } = await serveQueue(queue);
  const history = textOf(dialog(await visit((await link()).replace("/#", "/?office=policy#")), "Policy"));
  await soon(history).toContain("A minor is escalated after: 14d → 30d");
  expect(await history()).not.toContain("30d → 14d");
});

test("the report shows last week, or any days, and downloads as a page and a workbook", async () => {
  const { producer, advance, link } = await openServer();
  await producer.enqueue(order("1", "critical", { vehicle: "T-7", outOfService: true }));
  await advance(5 * HOUR);
  await producer.complete("1");
  await advance(2 * DAY);
  const page = await visit(await link());
  await press(page, "Menu");
  await press(page, "Report");
  const report = dialog(page, "Report");
  await soon(textOf(report)).toMatch(/Dec 27, 2025 – Jan 2, 2026.*Out of service, hours 5 0 .*Most downtime .* T-7 5/i);
  await type(report, { From: "2026-01-02", To: "2026-01-02" });
  await submit(report);
  await soon(textOf(report)).toContain("Out of service, hours 0 5 ");
  for (const [button, extension, start] of [
    ["Download to print", "html", "<!doctype html>"],
    ["Download for Excel", "xlsx", "PK"],
  ]) {
    const [file] = await Promise.all([page.waitForEvent("download"), press(report, button)]);
    expect(file.suggestedFilename()).toBe(`report-2026-01-02-to-2026-01-02.${extension}`);
    expect(readFileSync(await file.path(), "latin1").slice(0, start.length)).toBe(start);
  }
});

test("the report has a choice of shop and of today, gives long waits in days, and keeps all that in its address", async () => {
  const { dispatcher, producer, advance, link } = await openServer();
  await producer.enqueueMany(["Reno", "Elko"].map((site) => order(site, "minor", { sites: [site] })));
  await advance(100 * DAY + HOUR);
  await dispatcher.claim();
  const page = await visit((await link()).replace("/#", "/?office=report#"));
  const report = dialog(page, "Report");
  await press(report, "Today");
  await soon(textOf(report)).toMatch(/Apr 11, 2026.*All sites.*Median wait 100 d /);
  await press(region(page, "By site"), "Elko");
  await soon(textOf(report)).toContain("Elko, in the queue");
  expect(new URL(page.url()).search).toBe("?office=report&from=today&shop=Elko");
  await page.reload();
  await soon(textOf(report)).toMatch(/Apr 11, 2026.*Elko, in the queue/);
  await report.getByLabel("Site", { exact: true }).selectOption("All sites");
  await soon(textOf(report)).toContain("All sites");
});

test("on a phone the report shows every figure with no scrolling sideways, and each shop's name whole", async () => {
  const { producer, link } = await openServer();
  const sites = ["BODY/PAINT/GLASS SP.", "WATER WORKS/PROPANE"];
  await producer.enqueueMany(
    sites.map((site) => order(site, "minor", { sites: [site], reportedAt: "2025-12-01T00:00Z" })),
  );
  const page = await visit((await link()).replace("/#", "/?office=report#"), PHONE);
  const bySite = region(page, "By site");
  await bySite.waitFor();
  const tables = page.locator(".table");
  expect(await tables.evaluateAll((all) => all.filter((one) => one.scrollWidth > one.clientWidth).length)).toBe(0);
  const name = await bySite.getByRole("button", { name: sites[1] }).boundingBox();
  expect(name.height).toBeLessThan(30);
  expect(await region(page, "Every figure").getByRole("columnheader").count()).toBe(6);
  await checkScreen(page, "report-on-a-phone");
  await page.setViewportSize({ width: 1200, height: 780 });
  await bySite.getByRole("columnheader", { name: "Opened" }).waitFor();
});
