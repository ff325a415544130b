import { readFileSync } from "node:fs";
import { Roster } from "bayline";
import { expect } from "vitest";
import { cli } from "../support/cli.ts";
import { order, startRedis } from "../support/index.ts";
import { aimedAt, section } from "../support/manual.ts";
import { apiAt, openServer } from "../support/server.ts";
import {
  browserTests,
  dialog,
  fillIn,
  loseNextAnswer,
  PHONE,
  press,
  soon,
  submit,
  textOf,
  vehiclesIn,
  visit,
} from "./browser.ts";
import { followLink } from "./chromium.ts";

const test = browserTests();

test("a link signs in one browser, a token any, and each sees only the buttons of its role", async () => {
  const { url, producer, token, link } = await openServer();
  await producer.enqueue(order("1", "minor"));
  await token("wall", "viewer");
  const office = await token("office", "producer");
  const once = await link("wall");
  const wall = await visit(once);
  await press(wall, /truck-1/);
  await wall.locator(".timeline").waitFor();
  expect(await wall.locator(".actions button, .primary").count()).toBe(0);

  const page = await visit(url);
  await page.goto(once);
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
  await soon(() => page.evaluate(() => localStorage.length)).toBe(0);
});

test("a wall set up as the docs say shows its own site, until its token is revoked", async () => {
  const { queue, producer, api, url } = await openServer();
  await producer.enqueueMany(["reno", "elko"].map((site) => order(site, "minor", { sites: [site] })));
  const [create, link] = aimedAt(url, section("docs/http.md", "Tokens")).match(
    /(?<=^bayline )token \w+ reno-wall .*/gm,
  );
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

  await followLink(page, await link("wall"));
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
  await page.route(/v1\/session$/, (route) => void held.push(route), { times: 1 });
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

const boardOn = (page) => page.getByRole("searchbox").waitFor();

test("a link is spent by a tap, and not by a preview that loads it, and it may be pasted as a token", async () => {
  const { url, token, link } = await openServer();
  await token("wall", "viewer");
  const once = await link("wall");
  const preview = await visit(url, PHONE);
  await preview.goto(once);
  await preview.getByRole("heading", { name: "Sign in as wall" }).waitFor();
  expect(preview.url()).toBe(once);

  const page = await visit(url);
  await page.getByLabel("Token").fill(once);
  await press(page, "Sign in");
  await boardOn(page);
  await press(preview, "Sign in here");
  await soon(textOf(preview.getByRole("main"))).toMatch(/used already.*bayline token link/);
});

test("a wall whose start page is its spent link goes to its board, even once its storage has been dropped", async () => {
  const { token, link } = await openServer();
  await token("wall", "viewer");
  const start = await link("wall");
  const page = await visit(start);
  await soon(() => page.context().cookies()).toMatchObject([
    { httpOnly: true, sameSite: "Strict", path: "/v1/session" },
  ]);
  for (const night of ["", "localStorage.clear()"]) {
    await page.evaluate(night);
    await page.goto("about:blank");
    await page.goto(start);
    await boardOn(page);
  }
});

test("a cookie does not bring back a session that was signed out while the network was down", async () => {
  const { url, link } = await openServer();
  const page = await visit(await link());
  const session = apiAt(url, await secretOf(page));
  await soon(() => page.context().cookies()).toHaveLength(1);
  await page.route(/v1\/session$/, (route) => route.abort());
  await press(page, "Menu");
  await press(page, "Sign out");
  await page.goto("about:blank");
  await page.unrouteAll();
  expect((await session("GET /v1/session")).status).toBe(200);
  await page.goto(url);
  await page.getByLabel("Token").waitFor();
  await soon(async () => (await session("GET /v1/session")).status).toBe(401);
});

test("a link that is opened while Redis is down works when it is back", async () => {
  const redis = await startRedis();
  const { url, link } = await openServer({ redis: redis.url });
  const once = await link();
  await redis.kill();
  const page = await visit(url);
  await page.goto(once);
  await page.getByText("Waiting for the service").waitFor();
  await redis.restart();
  await press(page, "Sign in here");
  await boardOn(page);
});

test("with storage blocked the board works and says so, and a browser that is too old is told", async () => {
  const { url, link } = await openServer();
  const before =
    'Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError"); } })';
  const page = await visit(url, { before });
  await page.getByText("This browser blocks storage").waitFor();
  await followLink(page, await link());
  await press(page, "Menu");
  await press(page, "Sign out");
  await page.getByLabel("Token").waitFor();

  const old = await visit(url, { before: "delete String.prototype.isWellFormed" });
  const told = await textOf(old.locator("body"))();
  const [, oldest] = /^This browser is too old for the board. It needs (.*), or later.$/.exec(told);
  expect(readFileSync(new URL("../../docs/board.md", import.meta.url), "utf8")).toContain(oldest);
});

test.each([/v1\/tokens$/, /\/link\?/])(
  "an admin is added while a site is chosen, and trying again is safe when the answer to %s is lost",
  async (lost) => {
    const { producer, api, link } = await openServer();
    await producer.enqueueMany(["reno", "elko"].map((site) => order(site, "minor", { sites: [site] })));
    const page = await visit((await link()).replace("#", "?site=reno&office=sign-ins#"));
    await loseNextAnswer(page, lost);
    await press(page, "Add a person or a wall");
    const form = dialog(page, "Add a person or a wall");
    await form.getByLabel("Name").fill("Pat");
    await form.locator('[value="admin"]').check();
    await submit(form);
    await soon(textOf(form.getByRole("alert"))).toContain("It is safe to try again");
    await submit(form);
    await boardOn(await visit(await page.getByLabel("Sign-in link").inputValue()));
    expect((await api("GET /v1/tokens")).body.tokens).toMatchObject([{ name: "Pat", role: "admin", sites: null }]);
  },
);

test("revoking a foreman warns of the phones, and a removed mechanic's phone stays out when the name is used again", async () => {
  const { url, queue, token, link } = await openServer();
  const foreman = await token("foreman", "shop");
  const roster = new Roster(queue);
  await roster.add({ name: "Dana", site: "reno" });
  const phone = await visit(`${url}/#code=${(await foreman.api("POST /v1/mechanics/Dana/link")).body.code}`, PHONE);
  await phone.goto("about:blank");
  const admin = await visit((await link()).replace("#", "?mechanic=Dana#"));
  await fillIn(admin, "Remove Dana");
  await soon(() => roster.list()).toEqual([]);
  await roster.add({ name: "Dana", site: "reno" });
  await phone.goto(url);
  await soon(textOf(phone.getByRole("alert"))).toBe("This sign-in has ended.");

  await admin.goto(`${url}/?office=sign-ins`);
  await press(admin, "Revoke foreman");
  await soon(textOf(dialog(admin, "Revoke foreman"))).toContain("Every mechanic's phone that foreman signed in");
});
