// The board says things in the shop's words, and names only what is on the page.
import { order } from "../support/queue.ts";
import { openServer } from "../support/server.ts";
import { browserTests, dialog, fillIn, soon, textOf, visit } from "./browser.ts";

const test = browserTests();
const alertOn = (page) => textOf(page.getByRole("alert"));

test("a timeline says that a report raised the order, grounded its truck, moved its deadline and ended its hold", async () => {
  const { producer, link } = await openServer();
  const defect = { vehicle: "601", defectKey: "brakes" };
  await producer.enqueue(order("1", "minor", defect));
  await producer.defer("1", { reason: "pads on order" });
  await producer.enqueue({ ...defect, orderId: "2", outOfService: true, summary: "Air line burst" });
  const page = await visit((await link()).replace("/#", "/?order=1#"));
  await soon(textOf(page.locator(".timeline li").last())).toMatch(
    /^Reported again as 2 Air line burst Severity: minor → critical Marked out of service Deadline: Jan 31, 12:00 AM → Jan 1, 4:00 AM Its hold ended \(pads on order\)/,
  );
});

test("a sign-in for one site is told whom to ask for another, beside the field", async () => {
  const { token, link } = await openServer();
  await token("renowriter", "producer", ["Reno"]);
  const page = await visit(await link("renowriter"));
  const form = await fillIn(page, "Add order", { Vehicle: "601", "Out of service": true, Site: "Elko" });
  await soon(textOf(form)).toContain("renowriter acts only for Reno: ask someone who acts for Elko.");
});

test("an order that is not there gets a cure that the board offers", async () => {
  const { link } = await openServer();
  const page = await visit((await link()).replace("/#", "/?order=RO-9#"));
  await soon(alertOn(page)).toBe("There is no order RO-9: check the number, or search for its vehicle.");
});

test("a length of time that can't be is refused by its label, with no word of milliseconds", async () => {
  const { link } = await openServer();
  const page = await visit((await link()).replace("/#", "/?office=policy#"));
  await fillIn(page, "Change the policy", { "A major is due after (days)": "0" });
  await soon(textOf(dialog(page, "Change the policy").locator(".error"))).toBe(
    "“A major is due after (days)” must be more than zero, and at most 80 years.",
  );
});
