// The day of a director, a service writer, a foreman and a mechanic, from an empty queue, with nothing but the board.
// Every screen on the way is checked for accessibility.
import { expect } from "vitest";
import { startReceiver } from "../server/kit.ts";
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
  region,
  soon,
  submit,
  textOf,
  type,
  visit,
} from "./browser.ts";
import { checkScreen } from "./screens.ts";
import { drop } from "./sheets.ts";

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

/** The director makes a sign-in, and someone opens its link. */
async function signIn(director, name, role, screen) {
  await press(director, "Add a person or a wall");
  const form = dialog(director, "Add a person or a wall");
  await type(form, { Name: name });
  await form.getByRole("radio", { name: role }).check();
  await submit(form);
  await soon(noticeOn(director)).toContain(name);
  return visit(await director.getByLabel("Sign-in link").inputValue(), screen);
}

async function showTab(page, name) {
  if (await page.locator(".tabs").isVisible()) await press(page.locator(".tabs"), name);
}

test.for(Object.entries(SIZES))(
  "a shop runs a day from an empty board on a %s",
  { timeout: 900_000 },
  async ([size, screen]) => {
    const { queue, url, advance, link } = await openServer({}, { delivery: { lookEveryMs: 200 } });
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

    await openMenu(page, "Sign-ins");
    const writer = await signIn(page, "Wanda", /^Service writer/, screen);
    const foreman = await signIn(page, "Faye", /^Foreman/, screen);
    const wall = await signIn(page, "Shop wall", /^(Wall|Viewer)/, screen);
    await check(page, "sign-ins");
    await press(page, "Close");
    const receiver = await startReceiver();
    await openMenu(page, "Alerts");
    await fillIn(page, "Add alerts", { Name: "on-call", Address: receiver.url });
    await press(page, "Send a test to on-call");
    await soon(noticeOn(page)).toContain("took the test");
    await check(page, "alerts");
    await press(page, "Close");

    await press(writer, "Bring a spreadsheet");
    const file = dialog(writer, "Bring a spreadsheet");
    await check(writer, "spreadsheet");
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
    await check(writer, "questions");
    await submit(file);
    await file.getByText("nothing has been changed yet").waitFor();
    await check(writer, "preview");
    await press(file, "Sync backlog.csv");
    await file.getByText("Done").waitFor();
    await check(writer, "imported");
    await press(file, "See the board");

    await showTab(foreman, "Mechanics");
    await press(foreman, "Add a mechanic");
    await type(dialog(foreman, "Add a mechanic"), {
      Name: "Konstantinos",
      Site: "Reno",
      Skills: "brakes",
      "Shift hours": "06:00-14:30",
    });
    await check(foreman, "add-mechanic");
    await submit(dialog(foreman, "Add a mechanic"));
    await press(foreman, "Konstantinos");
    await press(foreman, "Sign in a phone for Konstantinos");
    const phone = await visit(await foreman.getByLabel("Sign-in link").inputValue(), screen);
    await check(foreman, "mechanic");
    await press(foreman, "Close");

    await phone.getByText("You have no job.").waitFor();
    await soon(textOf(region(phone, "Likely next"))).toContain("Now 1FUJGLDR7CLBP8834");
    await check(phone, "own-page-free");
    await press(phone, "Next job for Konstantinos");
    await press(phone, "Start 1FUJGLDR7CLBP8834");
    await phone.getByText("With Konstantinos, working").waitFor();
    await check(phone, "own-page-job");

    await advance(40 * MINUTE);
    await press(writer, "Add order");
    await type(dialog(writer, "Add order"), {
      "Order number": "RC-1",
      Vehicle: "T-07",
      "What is wrong": "Air line burst",
      "Out of service": true,
      Site: "Reno",
    });
    await check(writer, "add-order");
    await submit(dialog(writer, "Add order"));
    await soon(noticeOn(writer)).toContain("Added order RC-1");
    await advance(20 * MINUTE);
    await soon(async () => receiver.received.at(-1).body).toContain("Air line burst");
    const [alertLink] = /http:[^\s|>]+/.exec(receiver.received.at(-1).event.text);
    await foreman.goto(alertLink);
    await soon(textOf(foreman.getByRole("dialog"))).toContain("Air line burst");
    await check(foreman, "alerted");
    await press(foreman, "Close");
    await wall.reload();
    await soon(textOf(wall.locator(".tiles"))).toContain("1 Unattended");
    await check(wall, "wall");
    const plan = await openMenu(foreman, "Plan");
    await soon(textOf(plan)).toMatch(/Konstantinos.*T-07/);
    await check(foreman, "plan");
    await press(foreman, "Close");
    await showTab(foreman, "Mechanics");
    await foreman.getByRole("button", { name: "Swap in T-07" }).waitFor();
    await check(foreman, "mechanics");
    await showTab(foreman, "Lanes");
    await check(foreman, "lanes");
    await fillIn(foreman, "Swap in T-07");
    await press(phone, "Start T-07");
    await phone.getByText("With Konstantinos, working").waitFor();
    await advance(HOUR);
    await press(phone, "Complete T-07");
    await check(phone, "complete");
    await submit(dialog(phone, "Complete T-07"));
    await soon(noticeOn(phone)).toContain("This does not clear its out-of-service hold.");

    await find(foreman, "t-07");
    await foreman.getByRole("heading", { name: "Closed orders" }).waitFor();
    await check(foreman, "search");
    await press(foreman, "Vehicle T-07");
    await foreman.getByText("Repaired Jan 1").waitFor();
    await check(foreman, "vehicle");
    await press(foreman.getByRole("dialog"), /Coolant leak/);
    await fillIn(foreman, "Hold T-07", { Reason: "hose on order" });
    await foreman.getByRole("button", { name: "Resume T-07" }).waitFor();
    await check(foreman, "order");
    await press(foreman, "Edit T-07");
    await type(dialog(foreman, "Edit T-07"), { "Minutes of work": "an hour" });
    await submit(dialog(foreman, "Edit T-07"));
    await check(foreman, "edit");
    await press(foreman, "Go back");
    await press(foreman, "Audit");
    await foreman.getByRole("heading", { name: "Where it stood" }).waitFor();
    await check(foreman, "audit");
    await press(foreman, "Close");
    await showTab(foreman, "Charts");
    await check(foreman, "charts");

    await openMenu(writer, "Bring a spreadsheet");
    await drop(writer, "noon.csv", BACKLOG.replace(/RO-1042.*\n/, "").replace("RO-1045,,P3", "RO-1045,T-40,P4"));
    await file.getByRole("group", { name: "“P4”" }).getByLabel("Minor").check();
    await submit(file);
    await soon(textOf(region(writer, "Open orders that have left the file"))).toContain("RO-1042");
    await file.getByLabel("Cancel the 1 open order").click();
    await file.getByLabel("I have checked the file").click();
    await file.getByText("They will be cancelled").waitFor();
    await check(writer, "second-file");
    await press(file, "Sync noon.csv");
    await soon(async () => (await queue.get("RO-1042")).state).toBe("cancelled");

    await press(page, "Menu");
    await check(page, "menu");
    await press(page, "Close");
    const report = await openMenu(page, "Report");
    await type(report, { From: "2026-01-01", To: "2026-01-01" });
    await submit(report);
    await soon(textOf(report)).toContain("Out of service, hours 1.3 0");
    await check(page, "report");
    await press(page, "Close");
    const whatIf = await openMenu(page, "What if");
    await submit(whatIf);
    await soon(textOf(whatIf)).toContain("With one more mechanic at Reno");
    expect(await textOf(whatIf)()).toMatch(/Of these 4 orders, 2 came in as a backlog.* With one more/);
    await check(page, "what-if");
    await press(page, "Close");
    for (const place of ["Closed orders", "Export", "Policy", "Backups"]) {
      await openMenu(page, place);
      await check(page, place.toLowerCase().replace(" ", "-"));
      await press(page, "Close");
    }

    await showTab(wall, "Lanes");
    await wall.route(/v1\/stats/, (route) => route.abort());
    await fillIn(phone, "Put off duty: Konstantinos");
    await wall.getByText("Out of date").waitFor();
    await check(wall, "stale");
    await wall.goto(`${url}/#code=spent`);
    await wall.getByText("did not sign you in").waitFor();
    await check(wall, "spent-link");
    expect(await queue.get("RC-1")).toMatchObject({ state: "completed", mechanic: "Konstantinos" });
  },
);
