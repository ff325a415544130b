import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { cli } from "../support/cli.ts";
import { startProxy } from "../support/proxy.ts";
import { order } from "../support/queue.ts";
import { openServer } from "../support/server.ts";
import { browserTests, press, region, soon, textOf, vehiclesIn, visit } from "./browser.ts";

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

test("a link signs in one browser, a token any, and each sees only the buttons of its role", async () => {
  const { producer, token, link } = await openServer();
  await producer.enqueue(order("1", "minor"));
  await token("wall", "viewer");
  const office = await token("office", "producer");
  const once = await link("wall");
  const wall = await visit(once);
  await press(wall, /truck-1/);
  await wall.locator(".timeline").waitFor();
  expect(await wall.locator(".actions button, .primary").count()).toBe(0);

  const page = await visit(once);
  await page.getByRole("alert").waitFor();
  await page.getByLabel("Token").fill(` ${office.token} `);
  await press(page, "Sign in");
  await press(page, /truck-1/);
  await soon(() => page.locator(".actions button").allTextContents()).toEqual([
    "Hold",
    "Retune",
    "Edit",
    "Note",
    "Cancel order",
  ]);
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain(office.token);

  await press(page, "Close");
  await press(page, "Menu");
  await press(page, "Sign out");
  await page.getByLabel("Token").waitFor();
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test("a wall set up as the docs say shows its own site, until its token is revoked", async () => {
  const { queue, producer, api, url } = await openServer();
  await producer.enqueueMany(["reno", "elko"].map((site) => order(site, "minor", { sites: [site] })));
  const docs = readFileSync(new URL("../../docs/board.md", import.meta.url), "utf8");
  const [create, link] = docs.replace("https://bayline.example.com", url).match(/(?<=^bayline )token .*/gm);
  const bayline = cli({ queue: queue.name });
  await bayline.json(create);
  const page = await visit((await bayline.json(link)).link);
  await soon(vehiclesIn(page.locator(".lanes"))).toEqual(["truck-reno"]);
  await api("DELETE /v1/tokens/reno-wall");
  await producer.enqueue(order("2", "minor"));
  await soon(textOf(page.getByRole("alert"))).toBe("This sign-in has ended.");
  expect(await page.locator(".card").count()).toBe(0);
});
