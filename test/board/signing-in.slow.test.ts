import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { cli } from "../support/cli.ts";
import { order } from "../support/queue.ts";
import { apiAt, openServer } from "../support/server.ts";
import { browserTests, dialog, press, soon, textOf, vehiclesIn, visit } from "./browser.ts";

const test = browserTests();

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
    "Change severity",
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

const secretOf = (page) => page.evaluate(() => JSON.parse(localStorage.getItem("bayline-session:/")).session);

test("a spent link in a signed-in browser says who it still is, and a good one ends the session that it replaces", async () => {
  const { url, token, link } = await openServer();
  await token("wall", "viewer");
  const spent = await link("wall");
  await (await visit(spent)).getByRole("searchbox").waitFor();
  const page = await visit(await link());
  await page.getByRole("searchbox").waitFor();
  const admin = apiAt(url, await secretOf(page));

  await page.goto(spent);
  await soon(textOf(page.getByRole("main"))).toMatch(
    /did not sign you in .* used already.* still signed in as BAYLINE_TOKEN, who can change everything/,
  );
  await press(page, "Stay signed in");
  await page.getByRole("button", { name: "Add order" }).waitFor();

  await page.goto(await link("wall"));
  await soon(async () => (await admin("GET /v1/session")).status).toBe(401);
  await press(page, "Menu");
  await soon(textOf(dialog(page, "Menu"))).toContain("Signed in as wall, who can only look");
});

test("signing out does not wait for the network, ends the session when it can, and leaves no site behind", async () => {
  const { url, producer, token, link } = await openServer();
  await producer.enqueueMany(["reno", "elko"].map((site) => order(site, "minor", { sites: [site] })));
  const page = await visit(await link());
  await page.getByLabel("Site").selectOption("elko");
  const session = apiAt(url, await secretOf(page));
  const held = [];
  await page.route(/v1\/session/, (route) => void held.push(route), { times: 1 });
  await press(page, "Menu");
  await press(page, "Sign out");
  await page.getByLabel("Token").waitFor();
  expect((await session("GET /v1/session")).status).toBe(200);
  await soon(async () => held.length).toBe(1);
  await held[0].abort();
  await soon(async () => (await session("GET /v1/session")).status).toBe(401);

  await page.getByLabel("Token").fill((await token("reno-shop", "shop", ["reno"])).token);
  await press(page, "Sign in");
  await soon(vehiclesIn(page.locator(".lanes"))).toEqual(["truck-reno"]);
  expect(page.url()).toBe(`${url}/`);
});
