import { expect } from "vitest";
import { cli } from "../support/cli.ts";
import { browserTests, press, region, soon, textOf, visit } from "./browser.ts";

const test = browserTests();

test("`demo --serve` prints a link to a living fleet with a plan, can be entered again once that is spent, and ends on Ctrl-C", async () => {
  const demo = await cli().start("demo --serve --port 0 --json");
  const { link, token } = await demo.waitForLine();
  const page = await visit(link, { realTimers: true });
  await soon(textOf(page.locator(".tiles"))).toContain("1 Criticals on hold");
  for (const lane of ["Escalated", "Major", "Minor"]) {
    expect(await region(page, `${lane} lane`).locator(".card").count()).toBeGreaterThan(0);
  }
  const clock = textOf(page.locator("time"));
  await soon(clock).not.toBe(await clock());
  await page.goto(new URL("/?office=plan", link).href);
  await soon(textOf(page.locator("body"))).toMatch(/RO-94.*on hold until its deadline has passed/s);
  const again = await visit(link.split("#")[0]);
  await again.getByLabel("Token").fill(token);
  await press(again, "Sign in");
  await again.locator(".card").first().waitFor();
  expect(await demo.kill("SIGINT")).toEqual({ code: 0, signal: null });
});
