// A whole day, from an empty queue, with nothing but the board. Every screen on the way is checked for accessibility.
import { expect } from "vitest";
import { HOUR, MINUTE } from "../support/queue.ts";
import { openServer } from "../support/server.ts";
import {
  browserTests,
  dialog,
  fillIn,
  find,
  noticeOn,
  PHONE,
  press,
  soon,
  submit,
  textOf,
  type,
  visit,
} from "./browser.ts";
import { checkScreen } from "./screens.ts";

const test = browserTests();

const SIZES = {
  wall: { viewport: { width: 1600, height: 900 } },
  tablet: { viewport: { width: 960, height: 600 }, hasTouch: true },
  phone: PHONE,
};

const BACKLOG = [
  "Work order,Unit,Priority,Status,Opened,Complaint,Shop",
  "RO-1041,T-07,P2,WAPPR,12/31/2025 08:00,Coolant leak,Reno",
  "RO-1042,T-07,P3,WAPPR,12/22/2025 08:00,Wiper torn,Reno",
  "RO-1043,1FUJGLDR7CLBP8834,P2,WAPPR,12/20/2025 08:00,ABS light on and the pedal pulses at low speed,Reno",
  'RO-1044,T-31,P3,WAPPR,12/30/2025 08:00,Door seal split,"Portland, OR"',
  "RO-1045,,P3,WAPPR,12/30/2025 08:00,No unit given,Reno",
].join("\n");

async function openMenu(page, place) {
  await press(page, "Menu");
  await press(page, place);
  return dialog(page, place);
}

async function showTab(page, name) {
  if (await page.locator(".tabs").isVisible()) await press(page.locator(".tabs"), name);
}

test.for(Object.entries(SIZES))(
  "a shop runs a day from an empty board on a %s",
  { timeout: 900_000 },
  async ([size, screen]) => {
    const { queue, url, advance, link } = await openServer();
    await advance(7 * HOUR);
    let shown = 0;
    const check = (page, name) => checkScreen(page, `${size}-${String(++shown).padStart(2, "0")}-${name}`);
    const page = await visit(url, screen);
    await page.getByLabel("Token").waitFor();
    await check(page, "sign-in");
    await page.goto(await link());
    await page.getByText("This link works once").waitFor();
    await check(page, "link");
    await press(page, "Sign in here");
    await page.getByText("No open orders").waitFor();
    await check(page, "empty");

    await press(page, "Bring a spreadsheet");
    const file = dialog(page, "Bring a spreadsheet");
    await check(page, "spreadsheet");
    await file
      .locator('[type="file"]')
      .setInputFiles({ name: "backlog.csv", mimeType: "text/csv", buffer: Buffer.from(BACKLOG) });
    await file.getByText("Where is this file from?").waitFor();
    await submit(file);
    for (const [value, meaning] of Object.entries({ P2: "Major", P3: "Minor", WAPPR: "Open" })) {
      await file
        .getByRole("group", { name: `“${value}”` })
        .getByLabel(meaning)
        .check();
    }
    await check(page, "questions");
    await submit(file);
    await file.getByText("nothing has been changed yet").waitFor();
    await check(page, "preview");
    await press(file, "Sync backlog.csv");
    await file.getByText("Done").waitFor();
    await check(page, "imported");
    await press(file, "See the board");

    await showTab(page, "Mechanics");
    await press(page, "Add a mechanic");
    await type(dialog(page, "Add a mechanic"), {
      Name: "Konstantinos",
      Site: "Reno",
      Skills: "brakes",
      "Shift hours": "06:00-14:30",
    });
    await check(page, "add-mechanic");
    await submit(dialog(page, "Add a mechanic"));
    await press(page, "Konstantinos");
    await press(page, "Sign in a phone for Konstantinos");
    const phone = await visit(await page.getByLabel("Sign-in link").inputValue(), screen);
    await check(page, "mechanic");
    await press(page, "Close");

    await phone.getByText("You have no job.").waitFor();
    await check(phone, "own-page-free");
    await press(phone, "Next job for Konstantinos");
    await press(phone, "Start 1FUJGLDR7CLBP8834");
    await phone.getByText("With Konstantinos, working").waitFor();
    await check(phone, "own-page-job");

    await advance(40 * MINUTE);
    await press(page, "Add order");
    await type(dialog(page, "Add order"), {
      "Order number": "RC-1",
      Vehicle: "T-07",
      "What is wrong": "Air line burst",
      "Out of service": true,
      Site: "Reno",
    });
    await check(page, "add-order");
    await submit(dialog(page, "Add order"));
    await page.getByRole("button", { name: "Swap in T-07" }).waitFor();
    await check(page, "mechanics");
    await showTab(page, "Lanes");
    await check(page, "lanes");
    await fillIn(page, "Swap in T-07");
    await press(phone, "Start T-07");
    await phone.getByText("With Konstantinos, working").waitFor();
    await advance(HOUR);
    await press(phone, "Complete T-07");
    await check(phone, "complete");
    await submit(dialog(phone, "Complete T-07"));
    await soon(noticeOn(phone)).toContain("This does not clear its out-of-service hold.");

    await find(page, "t-07");
    await page.getByRole("heading", { name: "Closed orders" }).waitFor();
    await check(page, "search");
    await press(page, "Vehicle T-07");
    await page.getByText("Repaired Jan 1").waitFor();
    await check(page, "vehicle");
    await press(page.getByRole("dialog"), /Coolant leak/);
    await fillIn(page, "Hold T-07", { Reason: "hose on order" });
    await page.getByRole("button", { name: "Resume T-07" }).waitFor();
    await check(page, "order");
    await press(page, "Edit T-07");
    await type(dialog(page, "Edit T-07"), { "Minutes of work": "an hour" });
    await submit(dialog(page, "Edit T-07"));
    await check(page, "edit");
    await press(page, "Go back");
    await press(page, "Audit");
    await page.getByRole("heading", { name: "Where it stood" }).waitFor();
    await check(page, "audit");
    await press(page, "Close");
    await showTab(page, "Charts");
    await check(page, "charts");

    await press(page, "Menu");
    await check(page, "menu");
    await press(page, "Close");
    const report = await openMenu(page, "Report");
    await type(report, { From: "2026-01-01", To: "2026-01-01" });
    await submit(report);
    await soon(textOf(report)).toContain("Out of service, hours 1 0");
    await check(page, "report");
    await press(page, "Close");
    for (const place of ["Closed orders", "Export", "Policy", "Sign-ins"]) {
      await openMenu(page, place);
      await check(page, place.toLowerCase().replace(" ", "-"));
      await press(page, "Close");
    }

    await showTab(page, "Lanes");
    await page.route(/v1\/stats/, (route) => route.abort());
    await fillIn(phone, "Put off duty: Konstantinos");
    await page.getByText("Out of date").waitFor();
    await check(page, "stale");
    await page.goto(`${url}/#code=spent`);
    await page.getByText("did not sign you in").waitFor();
    await check(page, "spent-link");
    expect(await queue.get("RC-1")).toMatchObject({ state: "completed", mechanic: "Konstantinos" });
  },
);
