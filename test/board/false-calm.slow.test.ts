import { Roster } from "bayline";
import { expect } from "vitest";
import { startProxy } from "../support/proxy.ts";
import { order } from "../support/queue.ts";
import { openServer } from "../support/server.ts";
import { browserTests, dialog, find, press, region, soon, textOf, vehiclesIn, visit } from "./browser.ts";

const test = browserTests();

test("a board that has lost its server says so, and catches up by itself", async () => {
  const { producer, url, link } = await openServer();
  await producer.enqueue(order("before", "critical"));
  const proxy = await startProxy(Number(new URL(url).port));
  const page = await visit((await link()).replace(url, `http://127.0.0.1:${proxy.port}`));
  await soon(textOf(page.getByRole("banner"))).toContain("Live");

  proxy.refuse();
  proxy.cut();
  await soon(textOf(page.getByRole("alert"))).toContain("Out of date: this is the queue as of Jan 1, 12:00 AM");
  await producer.enqueue(order("meanwhile", "critical"));
  expect(await textOf(page.getByRole("banner"))()).toContain("Not live");
  expect(await vehiclesIn(region(page, "Critical lane"))()).toEqual(["truck-before"]);

  proxy.heal();
  await soon(vehiclesIn(region(page, "Critical lane"))).toEqual(["truck-before", "truck-meanwhile"]);
  expect(await page.getByRole("alert").count()).toBe(0);
});

test("behind a gateway's own error the board is not live, and a scrolled phone shows that", async () => {
  const { producer, link } = await openServer();
  await producer.enqueueMany(Array.from({ length: 12 }, (_, n) => order(`${n}`, n % 2 ? "minor" : "major")));
  const page = await visit(await link(), { viewport: { width: 390, height: 700 } });
  await page.locator(".card").last().scrollIntoViewIfNeeded();
  for (const status of [504, 401]) {
    await page.route(/v1\/stats/, (route) =>
      route.fulfill({ status, json: { message: "Endpoint request timed out" } }),
    );
    await producer.note("1", { note: "makes the board read" });
    await soon(textOf(page.getByRole("banner"))).toContain("Not live");
    expect(await page.evaluate(() => scrollY)).toBeGreaterThan(300);
    expect((await page.getByRole("alert").boundingBox()).y).toBe(0);
    await page.unrouteAll();
    await soon(() => page.getByRole("alert").count()).toBe(0);
  }
});

test("a site in the address that is misspelt, or is someone else's, hides no critical", async () => {
  const { queue, url, producer, token, link } = await openServer();
  await new Roster(queue).add({ name: "m-1", site: "reno" });
  await producer.enqueueMany([order("1", "critical", { sites: ["reno"] }), order("2", "minor", { sites: ["Elko"] })]);
  const page = await visit(await link());
  await page.getByRole("searchbox").waitFor();
  await page.goto(`${url}/?site=rneo`);
  await soon(textOf(page.getByRole("alert"))).toContain(
    "No open order or mechanic is at “rneo”, so all sites are shown.",
  );
  expect(await vehiclesIn(region(page, "Critical lane"))()).toEqual(["truck-1"]);
  await page.goto(`${url}/?site=elko`);
  await soon(textOf(page.getByRole("alert"))).toContain("Nobody is on the roster at “Elko”.");

  await token("reno-shop", "shop", ["reno"]);
  const reno = await visit((await link("reno-shop")).replace("/#", "/?site=elko#"));
  await soon(textOf(reno.getByRole("alert"))).toContain("This sign-in is not for “elko”");
  expect(await vehiclesIn(reno.locator(".lanes"))()).toEqual(["truck-1"]);
});

test("a truck that another site's order grounds is said to be out of service, wherever it is looked at", async () => {
  const { producer, token, link } = await openServer();
  await producer.enqueueMany([
    order("wiper", "minor", { vehicle: "T-7", sites: ["reno"] }),
    order("brakes", "critical", { vehicle: "T-7", sites: ["elko"], outOfService: true }),
  ]);
  await token("reno-shop", "shop", ["reno"]);
  const page = await visit(await link("reno-shop"));
  const warning = "T-7 is out of service, under another site's order.";
  const results = await find(page, "t-7");
  await soon(textOf(results)).toContain(warning);
  await press(results, /wiper/);
  await soon(textOf(dialog(page, "Order wiper"))).toContain(warning);
  await soon(textOf(dialog(page, "Order wiper"))).toContain("No other order is open on it at reno.");
  await press(page, "Vehicle and past repairs");
  await soon(textOf(dialog(page, "Vehicle T-7"))).toContain(warning);
});

test("a search finds the same the second time, and leads with what it found", async () => {
  const { producer, link } = await openServer();
  await producer.enqueue(order("1", "minor", { vehicle: "1FUJGLDR7CLBP8834" }));
  const page = await visit(await link());
  await page.locator(".card").waitFor();
  for (let round = 0; round < 2; round++) {
    await page.keyboard.type("/8834\n");
    await soon(textOf(dialog(page, "Search for 8834").locator(".panel"))).toMatch(
      /^Vehicle 1FUJGLDR7CLBP8834 Open orders 1FUJ/i,
    );
    await page.keyboard.press("Escape");
  }
});
