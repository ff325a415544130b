// A slip of the finger makes no calm, wrong board.
import { expect } from "vitest";
import { startReceiver } from "../server/kit.ts";
import { order } from "../support/queue.ts";
import { openServer } from "../support/server.ts";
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
import { dropNew } from "./sheets.ts";

const test = browserTests();

async function openShops() {
  const server = await openServer();
  await server.producer.enqueueMany([
    order("RO-1004", "critical", { sites: ["Reno"] }),
    order("RO-1005", "minor", { sites: ["Elko"] }),
  ]);
  return server;
}

test("a new site, a deadline in the past and a number that differs only in case are each asked about", async () => {
  const { queue, api, link } = await openShops();
  const page = await visit(await link(), PHONE);
  await press(page, "Add order");
  const form = dialog(page, "Add order");
  await form.getByText("More").click();
  await type(form, {
    "Order number": "ro-1004",
    Vehicle: "T-9",
    Minor: true,
    Site: "Rneo",
    Deadline: "2025-12-30T00:00",
  });
  await submit(form);
  await soon(textOf(form)).toMatch(
    /No order or mechanic is at “Rneo”. The sites are Elko; Reno\..*passed 2d ago.*already an order RO-1004, on truck-RO-1004/,
  );
  await checkScreen(page, "doubts");
  await type(form, {
    "“Rneo” is a new site": true,
    "It is overdue already": true,
    "Order number": "RO-1006",
    Site: "Ely",
  });
  await submit(form);
  await soon(textOf(form)).toContain("No order or mechanic is at “Ely”.");
  expect(await queue.get("RO-1006")).toBeNull();
  await type(form, { "“Ely” is a new site": true });
  await submit(form);
  await soon(() => queue.get("RO-1006")).toMatchObject({ sites: ["Ely"] });

  await page.goto(new URL("?vehicle=T-9", page.url()).href);
  const arrival = await fillIn(page, "It has arrived: T-9", { Site: "Elco" });
  await soon(textOf(arrival)).toContain("No order or mechanic is at “Elco”.");
  await type(arrival, { Site: "elko" });
  await submit(arrival);
  await soon(noticeOn(page)).toContain("T-9 is at elko.");

  await page.goto(new URL("?office=sign-ins", page.url()).href);
  const wall = await fillIn(page, "Add a person or a wall", { Name: "wall", Site: "Reno, Elko" });
  await soon(textOf(wall)).toContain("For several sites, give each its own box.");
  expect((await api("GET /v1/tokens")).text).not.toContain('"wall"');
});

test("alerts for a misspelt site are asked about, and so is one in a spreadsheet", async () => {
  const { queue, api, link, url } = await openShops();
  const page = await visit((await link()).replace("#", "?office=alerts#"), PHONE);
  await page.getByText("No alerts are set up").waitFor();
  const receiver = await startReceiver();
  const form = await fillIn(page, "Add alerts", { Name: "on-call", Address: receiver.url, Site: "Rneo" });
  await soon(textOf(form)).toContain("No order or mechanic is at “Rneo”.");
  expect((await api("GET /v1/webhooks")).body.webhooks).toEqual([]);
  await type(form, { Site: "Reno" });
  await submit(form);
  await soon(textOf(dialog(page, "Alerts"))).toContain("for Reno");
  expect((await page.locator(".rows p").boundingBox()).width).toBeGreaterThan(PHONE.viewport.width / 2);

  await page.goto(`${url}/?office=spreadsheet`);
  const drawer = await dropNew(page, "a.csv", "WO,Unit,Severity,Shop\n1,T1,minor,reno\n2,T2,critical,Rneo");
  await soon(textOf(drawer)).toContain("No order or mechanic is at “Rneo”. The sites are Elko; Reno.");
  expect(await drawer.getByRole("button", { name: "Sync a.csv" }).count()).toBe(0);
  expect(await textOf(drawer)()).not.toContain("“reno”");
  await checkScreen(page, "new-site-in-a-file");
  await drawer.getByLabel("“Rneo” is a new site").check();
  await press(drawer, "Sync a.csv");
  await soon(() => queue.get("2")).toMatchObject({ sites: ["Rneo"] });
});

test("a wall for a misspelt site says so, and a shop's board stays its own once its last order has closed", async () => {
  const { producer, url, token, link } = await openShops();
  await token("wall", "viewer", ["Rneo"]);
  const wall = await visit(await link("wall"));
  await soon(textOf(wall.getByRole("alert"))).toContain(
    "This sign-in is for “Rneo”, where there is no order or mechanic.",
  );

  await producer.complete("RO-1005");
  const page = await visit(await link());
  await page.getByRole("searchbox").waitFor();
  await page.goto(`${url}/?site=elko`);
  await soon(textOf(page.locator(".tiles"))).toContain("0 Criticals waiting");
  expect(await page.getByLabel("Site", { exact: true }).inputValue()).toBe("Elko");
  expect(await page.getByRole("alert").count()).toBe(0);
});

test("a search puts the truck whose VIN ends so before order numbers, and every card of a truck grounded elsewhere says so", async () => {
  const { producer, token, link } = await openServer();
  const vehicle = "WDB9634031L892301";
  await producer.enqueueMany([
    ...Array.from({ length: 40 }, (_, n) => order(`2301-${n}`, "minor", { vehicle: `A${n}`, sites: ["reno"] })),
    order("wiper", "major", { vehicle, sites: ["reno"] }),
    order("brakes", "critical", { vehicle, sites: ["elko"], outOfService: true }),
    order("steering", "critical", { vehicle: "T-8", sites: ["elko"], outOfService: true }),
  ]);
  await token("reno", "shop", ["reno"]);
  const page = await visit(await link("reno"));
  await soon(textOf(region(page, "Major lane"))).toContain("Out of service: another site's order");
  expect(await page.locator(".grounded").count()).toBe(1);
  await checkScreen(page, "grounded-card");
  const results = await find(page, "2301");
  await soon(async () => (await vehiclesIn(results)())[0]).toBe(vehicle);
  expect(await textOf(results.locator(".card").first())()).toContain("Out of service: another site's order");
  await press(page, "Close");
  await soon(textOf(await find(page, "t-8"))).toContain("is out of service, under another site's order.");
});
