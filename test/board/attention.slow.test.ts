import { expect } from "vitest";
import { startReceiver } from "../server/kit.ts";
import { DAY, order } from "../support/index.ts";
import { openServer } from "../support/server.ts";
import { browserTests, dialog, noticeOn, PHONE, press, soon, submit, textOf, type, visit } from "./browser.ts";
import { checkScreen } from "./screens.ts";

const test = browserTests();

test("a foreman marks what a sync left as seen, dismisses a silent source, and opens an unattended critical", async () => {
  const { producer, advance, link } = await openServer();
  await producer.enqueueMany([
    order("1042", "major", { vehicle: "T7" }),
    order("RO-9", "critical", { summary: "Brakes" }),
  ]);
  for (let day = 0; day < 3; day++) {
    await producer.sync([order("1042", "minor", { vehicle: "T9" }), { orderId: "1043" }], { source: "fleet" });
    await advance(day < 2 ? DAY : 3 * DAY);
  }
  const page = await visit(await link());
  const tiles = textOf(page.locator(".tiles"));
  await soon(tiles).toContain("1 Unattended 1 Silent sources 2 Left by a sync");
  await press(page, "2 Left by a sync");
  await checkScreen(page, "left-by-a-sync");
  await dialog(page, "Left by a sync")
    .getByRole("button", { name: /^Seen: T7/ })
    .click();
  await soon(tiles).toContain("1 Left by a sync");
  await page.keyboard.press("Escape");
  await press(page, "1 Silent sources");
  await page.getByRole("button", { name: /^Dismiss: Source fleet last came 3d ago/ }).click();
  await soon(tiles).not.toContain("Silent");
  await page.keyboard.press("Escape");
  await press(page, "1 Unattended");
  await press(page, "Open order RO-9");
  await soon(textOf(dialog(page, "Order RO-9"))).toContain("Brakes");
});

test("an admin adds alerts on a phone and sends a test, and is told if the receiver refuses it", async () => {
  const { link } = await openServer();
  const receiver = await startReceiver();
  const page = await visit((await link()).replace("#", "?office=alerts#"), PHONE);
  await press(page, "Add alerts");
  const form = dialog(page, "Add alerts");
  await type(form, { Name: "on-call", Address: `${receiver.url}/secret-path` });
  await checkScreen(page, "add-alerts");
  await submit(form);
  await press(page, "Send a test to on-call");
  await soon(noticeOn(page)).toContain("took the test");
  expect(receiver.received[0].event.text).toContain("This is a test");
  expect(await textOf(dialog(page, "Alerts"))()).not.toContain("secret-path");
  receiver.answer = (response) => response.writeHead(403).end();
  await press(page, "Send a test to on-call");
  await soon(textOf(dialog(page, "Alerts"))).toContain("HTTP 403");
  await checkScreen(page, "alerts");
});
