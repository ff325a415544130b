import { expect } from "vitest";
import { openServer } from "../support/server.ts";
import { fillWithUploads } from "../support/uploads.ts";
import { browserTests, dialog, press, region, soon, submit, textOf, vehiclesIn, visit } from "./browser.ts";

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

async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.locator(".drop").dispatchEvent("drop", { dataTransfer });
}

test("an empty board takes a spreadsheet: it asks what is unclear, previews, imports, and next day syncs unasked", async () => {
  const { queue, link } = await openServer();
  const page = await visit(await link(), { timezoneId: "America/Los_Angeles" });
  await press(region(page, "No open orders"), "Bring a spreadsheet");
  const drawer = dialog(page, "Bring a spreadsheet");
  await drop(page, "monday.csv", exportOf("WAPPR"));
  const meanings = { P1: "Critical", P3: "Minor", WAPPR: "Open", COMP: "Completed" };
  for (const [value, meaning] of Object.entries(meanings)) {
    await drawer
      .getByRole("group", { name: `“${value}”` })
      .getByLabel(meaning)
      .check();
  }
  await submit(drawer);
  await soon(textOf(drawer)).toMatch(
    /nothing has been changed yet.*New orders 2 .*Rows that can't be read, left out 1 Closed rows, left out 1/i,
  );
  expect(await textOf(region(page, "Rows that can't be read"))()).toMatch(/5 .*vehicle/i);
  expect(await textOf(region(page, "The first orders, as they are read"))()).toContain("1041 00601 Air leak critical");
  expect(await queue.list()).toEqual([]);
  await press(drawer, "Import monday.csv");
  await press(drawer, "See the board");
  await soon(vehiclesIn(page.locator(".lanes"))).toEqual(["00601", "00602"]);
  expect((await queue.get("1041")).reportedAt).toBe("2025-12-30T16:00:00.000Z");

  await press(page, "Menu");
  await press(page, "Bring a spreadsheet");
  await page
    .locator('[type="file"]')
    .setInputFiles({ name: "tuesday.csv", mimeType: "text/csv", buffer: Buffer.from(exportOf("COMP")) });
  await soon(textOf(drawer)).toContain("It is read as the last file with these columns was.");
  await drawer.getByLabel("Sync:").click();
  await soon(textOf(region(page, "Changes to known orders"))).toContain("1042 Status: waiting → completed");
  expect((await queue.get("1042")).state).toBe("waiting");
  await press(drawer, "Sync tuesday.csv");
  await soon(() => queue.get("1042")).toMatchObject({ state: "completed" });
});

test("a column is chosen where the file is unclear, and can be chosen again after the preview", async () => {
  const { queue, link } = await openServer();
  const page = await visit((await link()).replace("/#", "/?office=spreadsheet#"));
  const drawer = dialog(page, "Bring a spreadsheet");
  await drop(page, "list.csv", "Order,Rig,Words,Yard\nA-1,T-7,Wiper torn,Elko\n");
  await drawer.getByLabel("Column for “Vehicle”").selectOption({ label: "Rig (T-7)" });
  await drawer.getByLabel("“Severity” for every row").selectOption("major");
  await submit(drawer);
  await drawer.getByText("Change what the columns mean").click();
  await drawer.getByLabel("Column for “What is wrong”").selectOption({ label: "Words" });
  await submit(drawer);
  await soon(textOf(region(page, "The first orders, as they are read"))).toContain("Wiper torn");
  await press(drawer, "Import list.csv");
  await soon(() => queue.get("A-1")).toMatchObject({ vehicle: "T-7", severityBand: "major", summary: "Wiper torn" });
});

test("of many values, only those that differ from the rest need an answer of their own", async () => {
  const { queue, link } = await openServer();
  const page = await visit((await link()).replace("/#", "/?office=spreadsheet#"));
  const drawer = dialog(page, "Bring a spreadsheet");
  const codes = ["WEAR", "PM", "GLASS", "PAINT", "TIRE", "LAMP", "ROAD CALL"];
  await drop(page, "list.csv", ["id,vehicle,priority", ...codes.map((code, n) => `${n},T-${n},${code}`)].join("\n"));
  await drawer.getByRole("group", { name: "that you leave blank" }).getByLabel("Minor").check();
  await drawer.getByRole("group", { name: "“ROAD CALL”" }).getByLabel("Critical").check();
  await submit(drawer);
  await press(drawer, "Import list.csv");
  await soon(async () => (await queue.stats()).lanes).toMatchObject({ critical: 1, major: 0, minor: 6 });
});

test("an empty cell and a new word for out of service can be answered, like any other value", async () => {
  const { queue, link } = await openServer();
  const page = await visit((await link()).replace("/#", "/?office=spreadsheet#"));
  const drawer = dialog(page, "Bring a spreadsheet");
  await drop(page, "list.csv", "WO,Unit,Priority,OOS\n1,T1,Critical,\n2,T2,High,\n3,T3,,\n4,T4,High,Parked");
  const meanings = { "“High”": "Major", "An empty cell": "Minor", "“Parked”": "Out of service" };
  for (const [name, meaning] of Object.entries(meanings)) {
    await drawer.getByRole("group", { name }).getByLabel(meaning).check();
  }
  await submit(drawer);
  await press(drawer, "Import list.csv");
  await soon(async () => (await queue.stats()).lanes).toMatchObject({ critical: 2, major: 1, minor: 1 });
});

test("a file that is sent while the service is full of others says to try again", async () => {
  const { link, url } = await openServer();
  const page = await visit((await link()).replace("/#", "/?office=spreadsheet#"));
  await fillWithUploads(url);
  await drop(page, "list.csv", `WO,Unit,Band\n${"1,T1,minor\n".repeat(20_000)}`);
  await soon(textOf(page.getByRole("alert"))).toMatch(/^The service is busy .* nothing was changed.* try again/i);
});

test("a file that is no spreadsheet says why, and another can be dropped", async () => {
  const { link } = await openServer();
  const page = await visit((await link()).replace("/#", "/?office=spreadsheet#"));
  await drop(page, "scan.pdf", "%PDF-1.7\n");
  await soon(textOf(page.getByRole("alert"))).toContain("The file is not CSV");
  await drop(page, "empty.csv", "");
  await soon(textOf(page.getByRole("alert"))).toBe("The file empty.csv is empty.");
});
