import { Readable } from "node:stream";
import { expect } from "vitest";
import { syncFile, workbookOf } from "../../packages/intake/src/index.ts";
import { DAY } from "../support/queue.ts";
import { openServer } from "../support/server.ts";
import { fillWithUploads } from "../support/uploads.ts";
import {
  browserTests,
  dialog,
  fillIn,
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
import { drop, dropNew, explain } from "./sheets.ts";

const test = browserTests();

function exportOf(secondStatus) {
  return [
    "Work order,Unit,Priority,Status,Opened,Complaint,Shop",
    "1041,00601,P1,WAPPR,12/30/2025 08:00,Air leak,Reno",
    `1042,00602,P3,${secondStatus},12/29/2025 08:00,Wiper torn,Reno`,
    "1043,00603,P3,COMP,12/28/2025 08:00,Lamp out,Reno",
    "1044,,P3,WAPPR,12/28/2025 08:00,No unit,Reno",
  ].join("\r\n");
}

async function openDrawer(options = {}) {
  const shop = await openServer();
  const page = await visit((await shop.link()).replace("/#", "/?office=spreadsheet#"), options);
  return { ...shop, page, drawer: dialog(page, "Bring a spreadsheet") };
}

async function sync(drawer, name) {
  await press(drawer, `Sync ${name}`);
  await drawer.getByRole("heading", { name: "Done" }).waitFor();
}

function sheetOf(ids, header = "WO,Unit,Severity,Shop") {
  return [header, ...ids.map((id) => `${id},T-${id},${id === 1 ? "critical" : "minor"},Reno`)].join("\n");
}

test("an empty board takes a dropped file: it asks what is unclear, previews, syncs, and next day asks nothing", async () => {
  const { queue, link } = await openServer();
  const page = await visit(await link(), { timezoneId: "America/Los_Angeles" });
  const drawer = await dropNew(page, "monday.csv", exportOf("WAPPR"));
  await explain(drawer, { "“P1”": "Critical", "“P3”": "Minor", "“WAPPR”": "Open", "“COMP”": "Completed" });
  await soon(textOf(drawer)).toMatch(
    /nothing has been changed yet.*Critical 1 0 0 0 Major 0 0 0 0 Minor 1 0 0 0 .*Closed rows, left out 1 1 row can't be read/i,
  );
  expect(await textOf(region(page, "Rows that can't be read"))()).toMatch(/5 1044 .*vehicle/i);
  expect(await textOf(region(page, "The first orders, as they are read"))()).toContain("1041 00601 Air leak critical");
  expect(await textOf(region(page, "The first orders, as they are read"))()).not.toContain("No unit");
  expect(await queue.list()).toEqual([]);
  await press(drawer, "Sync monday.csv");
  await press(drawer, "See the board");
  await soon(vehiclesIn(page.locator(".lanes"))).toEqual(["00601", "00602"]);
  expect(await queue.get("1041")).toMatchObject({ reportedAt: "2025-12-30T16:00:00.000Z", source: "Shop spreadsheet" });

  await press(page, "Menu");
  await press(page, "Bring a spreadsheet");
  await page
    .locator('[type="file"]')
    .setInputFiles({ name: "tuesday.csv", mimeType: "text/csv", buffer: Buffer.from(exportOf("COMP")) });
  await soon(textOf(drawer)).toContain("From “Shop spreadsheet”. It is read as the last such file was.");
  expect(await textOf(region(page, "Changes to known orders"))()).toContain("1042 00602 Status: waiting → completed");
  expect(await textOf(region(page, "By site"))()).toContain("Reno 0 0 1 0");
  expect((await queue.get("1042")).state).toBe("waiting");
  await sync(drawer, "tuesday.csv");
  expect((await queue.get("1042")).state).toBe("completed");

  await drop(page, "wednesday.csv", `${exportOf("COMP")}\r\n1045,00605,P2,WAPPR,12/30/2025 09:00,Seat,Reno`);
  await soon(() => drawer.getByRole("group").allTextContents()).toHaveLength(1);
  await explain(drawer, { "“P2”": "Major" });
  await sync(drawer, "wednesday.csv");
  expect((await queue.get("1045")).severityBand).toBe("major");
});

test("rows that have left the file are named, and closed only when asked, with the command's safeguards", async () => {
  const { queue, page, drawer } = await openDrawer();
  const states = async () => Promise.all(["1", "2", "3"].map(async (id) => (await queue.get(id)).state));
  await dropNew(page, "a.csv", sheetOf([1, 2, 3, 4]));
  await sync(drawer, "a.csv");
  await drop(page, "b.csv", sheetOf([3, 4]));
  await soon(textOf(region(page, "Open orders that have left the file"))).toMatch(/1 T-1 Critical .* 2 T-2 Minor/);
  await drawer.getByLabel("Cancel the 2 open orders").click();
  await soon(textOf(drawer)).toMatch(/None will be cancelled. 2 of .* over a fifth/);
  await sync(drawer, "b.csv");
  expect(await states()).toEqual(["waiting", "waiting", "waiting"]);

  await drop(page, "b.csv", sheetOf([3, 4]));
  await drawer.getByLabel("Cancel the 2 open orders").click();
  await drawer.getByLabel("I have checked the file").click();
  await soon(textOf(region(page, "By severity"))).toContain("Critical 0 0 0 1 Major 0 0 0 0 Minor 0 0 1 0");
  await sync(drawer, "b.csv");
  expect(await states()).toEqual(["waiting", "cancelled", "waiting"]);
});

test("a long file's preview opens at its top, counts all of it, and points out old criticals", async () => {
  const { page, drawer } = await openDrawer(PHONE);
  const rows = Array.from(
    { length: 1200 },
    (_, n) => `${n},T-${n},P${n % 12},${n < 1100 ? "Reno" : "Elko"},2025-12-30`,
  );
  await dropNew(page, "long.csv", ["WO,Unit,Priority,Shop,Opened", ...rows, "old,T-old,P9,Elko,2025-03-01"].join("\n"));
  await explain(drawer, { "that you leave blank": "Minor", "“P9”": "Critical" });
  await soon(textOf(region(page, "By severity"))).toContain("Critical 101 0 0 0 Major 0 0 0 0 Minor 1,100 0 0 0");
  expect(await drawer.locator(".panel").evaluate((panel) => panel.scrollTop)).toBe(0);
  expect(await textOf(region(page, "By site"))()).toContain("Reno 1,100 0 0 0 Elko 101 0 0 0");
  expect(await textOf(drawer)()).toContain("Criticals over 30 days old: 1.");
  expect(await textOf(region(page, "Old criticals, which go first"))()).toContain("old T-old Critical 306d");
  await checkScreen(page, "long-preview");
  await drawer.getByText("Change an answer", { exact: true }).click();
  await drawer.getByRole("group", { name: "“P2”" }).getByLabel("Major").check();
  const button = await drawer.getByRole("button", { name: "See the preview" }).boundingBox();
  expect(button.y + button.height).toBeLessThan(PHONE.viewport.height);
});

test("a wrong answer is put right afterwards with the same file: a value, the order of dates, or the source", async () => {
  const { queue, page, drawer } = await openDrawer();
  const file = "WO,Unit,Priority,Status,Opened\n1,T1,High,A,03/04/2025\n2,T2,Low,B,05/06/2025";
  await dropNew(page, "a.csv", file);
  await explain(drawer, {
    "“High”": "Minor",
    "“Low”": "Critical",
    "“A”": "Completed",
    "“B”": "Open",
    "How dates": "Day first, as in 31/12/2026",
  });
  await sync(drawer, "a.csv");
  await drawer.getByText("Change an answer", { exact: true }).click();
  await explain(drawer, {
    "“High”": "Major",
    "“Low”": "Minor",
    "“A”": "Open",
    "How dates": "Month first, as in 12/31/2026",
  });
  await sync(drawer, "a.csv");
  expect(
    (await queue.list()).map((one) => `${one.orderId} ${one.severityBand} ${one.reportedAt.slice(0, 10)}`),
  ).toEqual(["1 major 2025-03-04", "2 minor 2025-05-06"]);

  await drawer.getByText("Change an answer", { exact: true }).click();
  await press(drawer, "Choose another source");
  await drawer.getByLabel("Or a new one").fill("Fleetio");
  await submit(drawer);
  await fillIn(page, "Hand 2 orders over to “Fleetio”");
  await soon(textOf(region(page, "By severity"))).toContain("All orders 0 0 0 0");
  expect((await queue.get("1")).source).toBe("Fleetio");
});

test("orders that left a file before it had a source are named, and can be handed over and cancelled", async () => {
  const { queue, producer, page, drawer } = await openDrawer();
  await syncFile(queue, Readable.from([sheetOf([1, 2, 3, 4, 5, 6])]), { way: "import" });
  await producer.enqueue({ orderId: "by-hand", vehicle: "T-9", severityBand: "minor" });
  await dropNew(page, "a.csv", sheetOf([1, 2, 3, 4, 5]));
  await sync(drawer, "a.csv");
  expect(await textOf(drawer)()).toContain("came with no source, and are not in this file: 1.");
  expect(await textOf(region(page, "Open orders that came with no source"))()).toContain("6 T-6 Minor");
  await checkScreen(page, "no-source");
  await fillIn(page, "Hand 1 missing order over to “Shop spreadsheet”");
  await drawer.getByLabel("Cancel the 1 open order that left the file").click();
  await drawer.getByText("They will be cancelled").waitFor();
  await sync(drawer, "a.csv");
  expect(await textOf(drawer)()).not.toContain("no source");
  expect([(await queue.get("6")).state, (await queue.get("by-hand")).state]).toEqual(["cancelled", "waiting"]);
});

test("an answer that is changed beside the preview is never passed over by Sync", async () => {
  const { queue, page, drawer } = await openDrawer();
  await dropNew(page, "a.csv", "WO,Unit,Priority\n1,T1,High");
  await explain(drawer, { "“High”": "Minor" });
  await drawer.getByText("Change an answer", { exact: true }).click();
  await drawer.getByRole("group", { name: "“High”" }).getByLabel("Critical").check();
  await drawer.getByText("An answer has changed").waitFor();
  expect(await drawer.getByRole("button", { name: "Sync a.csv" }).count()).toBe(0);
  await submit(drawer);
  await sync(drawer, "a.csv");
  expect((await queue.get("1")).severityBand).toBe("critical");
});

test("the preview counts a row with no site under the site of the sign-in, where it will go", async () => {
  const { queue, token, link } = await openServer();
  await token("writer", "producer", ["Reno"]);
  const page = await visit(await link("writer"));
  const drawer = await dropNew(page, "a.csv", "WO,Unit,Severity,Shop\n1,T1,minor,Reno\n2,T2,minor,");
  await soon(textOf(region(page, "By site"))).toMatch(/person Reno 2 0 0 0$/);
  await sync(drawer, "a.csv");
  expect((await queue.get("2")).sites).toEqual(["Reno"]);
});

test("a file that a person brings on three days is not called silent when they stop", async () => {
  const { queue, advance, page, drawer } = await openDrawer();
  for (const day of [1, 2, 3]) {
    await (day === 1 ? dropNew : drop)(page, `${day}.csv`, sheetOf([2]));
    await sync(drawer, `${day}.csv`);
    await advance(DAY);
  }
  await advance(9 * DAY);
  expect(await queue.attention()).toEqual([]);
});

test("a renamed column gets a question, and the other answers are kept", async () => {
  const { queue, page, drawer } = await openDrawer();
  await dropNew(page, "a.csv", "WO,Unit,Priority,Complaint\n1,T1,High,Leak");
  await explain(drawer, { "“High”": "Major" });
  await sync(drawer, "a.csv");
  await dropNew(page, "b.csv", "WO,Unit,Priority,Words\n2,T2,High,Horn", "Shop spreadsheet");
  await soon(textOf(drawer)).toContain('"Complaint" gave “What is wrong” before');
  await drawer.getByLabel("Column for “What is wrong”").selectOption({ label: "Words (Horn)" });
  await submit(drawer);
  await sync(drawer, "b.csv");
  expect(await queue.get("2")).toMatchObject({ severityBand: "major", summary: "Horn" });
});

test("a workbook whose column is renamed is asked about, and not locked out", async () => {
  const { queue, page, drawer } = await openDrawer();
  const book = (unit, id) =>
    workbookOf({
      Now: [
        ["WO", unit, "Severity", "Defect"],
        [id, "T3", "minor", "Seat"],
      ],
      Old: [
        ["WO", unit, "Severity", "Defect"],
        ["9", "T9", "minor", "Seat"],
      ],
    });
  await dropNew(page, "c.xlsx", await book("Rig", "3"));
  await explain(drawer, { "Which sheet": "Now" });
  await drawer.getByLabel("Column for “Vehicle”").selectOption({ label: "Rig (T3)" });
  await submit(drawer);
  await sync(drawer, "c.xlsx");
  await drop(page, "d.xlsx", await book("Bus", "4"));
  await drawer.getByLabel("Column for “Vehicle”").selectOption({ label: "Bus (T3)" });
  await submit(drawer);
  await sync(drawer, "d.xlsx");
  expect((await queue.get("4")).vehicle).toBe("T3");
});

test("a site that is given for every row is remembered for its source, and for no other", async () => {
  const { queue, page, drawer } = await openDrawer();
  await dropNew(page, "a.csv", "WO,Unit,Severity\n1,T1,minor");
  await drawer.getByText("Change an answer", { exact: true }).click();
  await drawer.getByLabel("“Site” for every row").fill("Reno");
  await submit(drawer);
  await soon(textOf(region(page, "By site"))).toContain("Reno 1 0 0 0");
  await sync(drawer, "a.csv");
  expect((await queue.get("1")).sites).toEqual(["Reno"]);
  await drop(page, "b.csv", "WO,Unit,Severity\n2,T2,major\n3,T3,major");
  await soon(textOf(region(page, "By site"))).toContain("Reno 2 0 0 0");
  await drawer.getByText("Change an answer", { exact: true }).click();
  await press(drawer, "Choose another source");
  await drawer.getByLabel("Or a new one").fill("Elko's list");
  await submit(drawer);
  await soon(textOf(region(page, "By site"))).toContain("Any site 2 0 0 0");
});

test("no message names a mapping or a field, and a refused row shows its order and vehicle", async () => {
  const { page, drawer } = await openDrawer({ timezoneId: "America/Chicago" });
  const rows = [
    "WO,Unit,Severity,Est hours,Due,Hard deadline,Remarks,SLA,Time zone",
    "1,T1,minor,1,2026-11-01 01:30,,,4h,CT",
    "2,T2,minor,1,2026-03-01,maybe,,4h,CT",
    "3,T3,minor,1,,,Grounded,4h,CT",
    "4,T4,critical,about 2,2026-03-01,maybe,,4h,CT",
    "5,T5,minor,1,,,caf\ufffd,4h,CT",
  ];
  await dropNew(page, "a.csv", rows.join("\n"));
  await soon(textOf(region(page, "Rows that can't be read"))).toMatch(
    /2 1 T1 Deadline .* came twice.* 3 2 T2 Hard deadline "maybe".* 4 3 T3 "Remarks" holds Grounded.* 6 5 T5 /,
  );
  expect(await textOf(region(page, "Left for a person to decide"))()).toContain('Minutes of work "about 2"');
  expect(await textOf(drawer)()).not.toMatch(/mapping|[a-z][A-Z]/);
});

test("Escape, or a click beside a drawer, throws away neither the file nor a filled form", async () => {
  const { page, drawer } = await openDrawer();
  async function slip() {
    await page.mouse.click(5, 400);
    for (let presses = 0; presses < 3; presses++) await page.keyboard.press("Escape");
  }
  await dropNew(page, "a.csv", sheetOf([1]));
  await drawer.getByText("nothing has been changed yet").waitFor();
  await slip();
  await soon(textOf(drawer)).toContain("This stays open");
  await sync(drawer, "a.csv");
  await page.keyboard.press("Escape");
  await drawer.waitFor({ state: "detached" });

  await page.keyboard.press("a");
  const form = page.getByRole("dialog");
  await type(form, { Vehicle: "T-7" });
  await slip();
  await soon(textOf(form)).toContain("This stays open");
  expect(await form.getByLabel("Vehicle", { exact: true }).inputValue()).toBe("T-7");
  await press(form, "Go back");
  await form.waitFor({ state: "detached" });
});

test("a column is chosen where the file is unclear, and can be chosen again after the preview", async () => {
  const { queue, page, drawer } = await openDrawer();
  await dropNew(page, "list.csv", "Order,Rig,Words,Yard\nA-1,T-7,Wiper torn,Elko\n");
  await drawer.getByLabel("Column for “Vehicle”").selectOption({ label: "Rig (T-7)" });
  await drawer.getByLabel("“Severity” for every row").selectOption("major");
  await submit(drawer);
  await drawer.getByText("Change an answer", { exact: true }).click();
  await drawer.getByLabel("Column for “What is wrong”").selectOption({ label: "Words" });
  await submit(drawer);
  await soon(textOf(region(page, "The first orders, as they are read"))).toContain("Wiper torn");
  await press(drawer, "Sync list.csv");
  await soon(() => queue.get("A-1")).toMatchObject({ vehicle: "T-7", severityBand: "major", summary: "Wiper torn" });
});

test("of many values, only those that differ from the rest need an answer of their own", async () => {
  const { queue, page, drawer } = await openDrawer();
  const codes = ["WEAR", "PM", "GLASS", "PAINT", "TIRE", "LAMP", "ROAD CALL"];
  await dropNew(page, "list.csv", ["id,vehicle,priority", ...codes.map((code, n) => `${n},T-${n},${code}`)].join("\n"));
  await drawer.getByRole("group", { name: "that you leave blank" }).getByLabel("Minor").check();
  await drawer.getByRole("group", { name: "“ROAD CALL”" }).getByLabel("Critical").check();
  await submit(drawer);
  await press(drawer, "Sync list.csv");
  await soon(async () => (await queue.stats()).lanes).toMatchObject({ critical: 1, major: 0, minor: 6 });
});

test("an empty cell and a new word for out of service can be answered, like any other value", async () => {
  const { queue, page, drawer } = await openDrawer();
  await dropNew(page, "list.csv", "WO,Unit,Priority,OOS\n1,T1,Critical,\n2,T2,High,\n3,T3,,\n4,T4,High,Parked");
  const meanings = { "“High”": "Major", "An empty cell": "Minor", "“Parked”": "Out of service" };
  for (const [name, meaning] of Object.entries(meanings)) {
    await drawer.getByRole("group", { name }).getByLabel(meaning).check();
  }
  await submit(drawer);
  await press(drawer, "Sync list.csv");
  await soon(async () => (await queue.stats()).lanes).toMatchObject({ critical: 2, major: 1, minor: 1 });
});

test("a file that is sent while the service is full of others says to try again", async () => {
  const { link, url } = await openServer();
  const page = await visit((await link()).replace("/#", "/?office=spreadsheet#"));
  await fillWithUploads(url);
  await drop(page, "list.csv", `WO,Unit,Band\n${"1,T1,minor\n".repeat(20_000)}`);
  await soon(textOf(page.getByRole("alert"))).toMatch(/^The service is busy .* nothing was changed.* try again/i);
  await page.getByRole("button", { name: "Try again" }).waitFor();
});

test("a file that is refused for an earlier answer can be tried without it", async () => {
  const { page, drawer, api } = await openDrawer();
  function book(kind) {
    const rows = [
      ["WO", "Unit", "Severity", kind],
      ["1", "T1", "minor", "repair"],
    ];
    return workbookOf({ Now: rows, Old: rows });
  }
  const file = (await book("Kind")).toString("base64");
  await api("POST /v1/files/sync", { file, source: "List", mapping: { sheet: "Now", only: { Kind: ["repair"] } } });
  await drop(page, "june.xlsx", await book("Sort"));
  await press(drawer, "Try without my earlier answers");
  await drawer.getByText("Where is this file from?").waitFor();
});

test("a file that is corrected and dropped again before its first sync keeps its answers", async () => {
  const { queue, page, drawer } = await openDrawer();
  await dropNew(page, "a.csv", "WO,Unit,Priority\n1,T1,High\n2,,High");
  await explain(drawer, { "“High”": "Major" });
  await soon(textOf(drawer)).toContain("1 row can't be read");
  await drop(page, "a.csv", "WO,Unit,Priority\n1,T1,High\n2,T2,High");
  await soon(textOf(region(page, "By severity"))).toContain("Major 2 0 0 0");
  await sync(drawer, "a.csv");
  expect(await queue.get("2")).toMatchObject({ severityBand: "major", source: "Shop spreadsheet" });
});

test("Sync waits for a tick for each new site, even on an empty board, and many are ticked at once", async () => {
  const { queue, page, drawer } = await openDrawer();
  const fileOf = (sites) => ["WO,Unit,Severity,Shop", ...sites.map((site, n) => `${n},T${n},minor,${site}`)].join("\n");
  const syncButtons = () => drawer.getByRole("button", { name: /^Sync/ }).count();
  await dropNew(page, "a.csv", fileOf(["Rneo", "Reno", "Reno", "Elko"]));
  await soon(textOf(drawer)).toContain("“Rneo” is spelt almost like “Reno”.");
  expect(await syncButtons()).toBe(0);
  await dropNew(page, "b.csv", fileOf(["Reno", "Reno", "Reno", "Elko"]));
  await sync(drawer, "b.csv");

  await drop(page, "c.csv", fileOf(["Reno", ...Array.from({ length: 70 }, (_, n) => `Yard ${n}`)]));
  await drawer.getByLabel("“Yard 69” is a new site").check();
  expect(await syncButtons()).toBe(0);
  await press(drawer, "They are all new");
  await sync(drawer, "c.csv");
  expect((await queue.get("70")).sites).toEqual(["Yard 69"]);
});

test("a file that is no spreadsheet says why, and another can be dropped", async () => {
  const { link } = await openServer();
  const page = await visit((await link()).replace("/#", "/?office=spreadsheet#"));
  await drop(page, "scan.pdf", "%PDF-1.7\n");
  await soon(textOf(page.getByRole("alert"))).toContain("The file is not CSV");
  const trial = page.waitForResponse((answer) => /"\/9j.*"mapping":\{\}/.test(answer.request().postData() ?? ""));
  await drop(page, "photo.jpg", Buffer.from("ffd8ffe1001845786966", "hex"));
  await (await trial).finished();
  await soon(textOf(page.getByRole("alert"))).toContain("The file is a picture");
  expect(await page.getByRole("button", { name: /^Try/ }).count()).toBe(0);
  await drop(page, "empty.csv", "");
  await soon(textOf(page.getByRole("alert"))).toBe("The file empty.csv is empty.");
});
