import iconv from "iconv-lite";
import { expect } from "vitest";
import { openServer } from "../support/server.ts";
import { browserTests, press, visit } from "./browser.ts";
import { dropNew, explain } from "./sheets.ts";

const test = browserTests();

test("a Mac's file with dotted numbers is asked about, shows its letters, and goes in as it was typed", async () => {
  const { queue, link } = await openServer();
  const page = await visit((await link()).replace("/#", "/?office=spreadsheet#"));
  const file = iconv.encode("WO;Unit;Severity;Defect\n1.041;T1;minor;Tür klemmt", "macintosh");
  const drawer = await dropNew(page, "a.csv", file);
  await explain(drawer, { "a mark in an order or unit number": "Nothing: 1.041 and 1,041 are 1041" });
  await drawer.getByText('giving "TŸr"').waitFor();
  await drawer.getByText("Change an answer", { exact: true }).click();
  await explain(drawer, { "How its letters were saved": "As Excel on a Mac saves them" });
  await drawer.getByText('giving "Tür"').waitFor();
  await press(drawer, "Sync a.csv");
  await drawer.getByRole("heading", { name: "Done" }).waitFor();
  expect(await queue.list()).toMatchObject([{ orderId: "1041", summary: "Tür klemmt" }]);
});
