import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import type { TestServer } from "../support/server.ts";
import { chromiumPath, followLink, launchChromium, NO_CHROMIUM } from "./chromium.ts";

const PATIENCE_MS = 30_000;
const isSkipped = chromiumPath === undefined && process.env.CI !== "true";
let browser: Browser | undefined;

/** Returns `test` for a file that drives Chromium. Where there is none it skips, but under CI it fails. */
export function browserTests(): ReturnType<typeof test.skipIf> {
  if (isSkipped) process.stderr.write(`Skipping tests of the board, since ${NO_CHROMIUM}.\n`);
  else {
    beforeAll(async () => {
      browser = await launchChromium();
    });
    afterAll(() => browser?.close());
  }
  return test.skipIf(isSkipped);
}

export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

interface VisitOptions extends BrowserContextOptions {
  /** For a change that no event announces, such as that of the clock. */
  realTimers?: boolean;
  /** Runs in the page before its own scripts. */
  before?: string;
}

/** A browser that has never signed in. Its test fails on a script error, a blocked load, or a request to another host. */
export async function visit(link: string, { realTimers, before, ...options }: VisitOptions = {}): Promise<Page> {
  const defaults = { viewport: { width: 1440, height: 810 }, locale: "en-US", timezoneId: "UTC" };
  const context = await (browser as Browser).newContext({ ...defaults, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  // The page also reads every 10 seconds, which would hide a fault in its live stream. Those timers never fire here,
  // and the others are cut short, or kept back while `holdTimers` says so.
  if (!realTimers) {
    await context.addInitScript(
      "{ const wait = setTimeout; window.setTimeout = (run, ms) => (ms > 5000 || (window.isHeld && ms > 100) ? 0 : wait(run, ms / 10)); }",
    );
  }
  if (before) await context.addInitScript(before);
  const page = await context.newPage();
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
  page.on("request", (sent) => new URL(sent.url()).origin !== new URL(link).origin && faults.push(sent.url()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await (link.includes("#code=") ? followLink(page, link) : page.goto(link));
  return page;
}

/** A phone that is signed in as a mechanic. */
export async function openPhone(server: TestServer, mechanic: string): Promise<Page> {
  const { code } = (await server.api(`POST /v1/mechanics/${mechanic}/link`)).body;
  return visit((await server.link()).replace(/[^=#]+$/, code), PHONE);
}

/** Retries an assertion until it holds. */
export function soon<Value>(look: () => Promise<Value>): ReturnType<typeof expect.poll<Value>> {
  return expect.poll(look, { timeout: PATIENCE_MS, interval: 25 });
}

/** What a person reads there, on one line. */
export function textOf(locator: Locator): () => Promise<string> {
  return async () => (await locator.allInnerTexts()).join(" ").replace(/\s+/g, " ");
}

export function vehiclesIn(locator: Locator): () => Promise<string[]> {
  return () => locator.locator(".vehicle").allTextContents();
}

export function region(page: Page, name: string): Locator {
  return page.getByRole("region", { name, exact: true });
}

export function dialog(page: Page, name: string): Locator {
  return page.getByRole("dialog", { name, exact: true });
}

export function press(within: Page | Locator, name: string | RegExp): Promise<void> {
  return within.getByRole("button", { name, exact: true }).click();
}

/** From now on no time passes in the page, so whatever follows happens "at once", however slow the machine. */
export function holdTimers(page: Page): Promise<unknown> {
  return page.evaluate("window.isHeld = true");
}

export async function find(page: Page, text: string): Promise<Locator> {
  await page.getByRole("searchbox").fill(text);
  await page.keyboard.press("Enter");
  return dialog(page, `Search for ${text.trim()}`);
}

/** Presses a task's button, fills its form's fields by their labels, and submits it. Returns the form. */
export async function fillIn(
  page: Page,
  title: string,
  fields: Record<string, string | boolean> = {},
): Promise<Locator> {
  // The board behind a drawer may have the same button.
  await page.getByRole("button", { name: title, exact: true }).last().click();
  const form = dialog(page, title);
  await type(form, fields);
  await submit(form);
  return form;
}

export async function type(form: Locator, fields: Record<string, string | boolean>): Promise<void> {
  for (const [label, value] of Object.entries(fields)) {
    const control = form.getByLabel(label, { exact: true }).or(form.getByLabel(`${label} (optional)`, { exact: true }));
    await (typeof value === "boolean" ? control.setChecked(value) : control.fill(value));
  }
}

export function submit(form: Locator): Promise<void> {
  return form.locator('[type="submit"]').click();
}

/** What the board says came of the last action. */
export function noticeOn(page: Page): () => Promise<string> {
  return textOf(page.getByRole("status"));
}

/** Does the next write that matches, but keeps its answer from the page. Resolves once that is set up. */
export async function loseNextAnswer(page: Page, url: RegExp): Promise<void> {
  let isLost = false;
  await page.route(url, async (route) => {
    if (isLost || route.request().method() === "GET") return route.fallback();
    isLost = true;
    await route.fetch();
    await route.abort();
  });
}
