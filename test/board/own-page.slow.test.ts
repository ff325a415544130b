import { Assigner, Roster } from "bayline";
import jsQR from "jsqr";
import { expect } from "vitest";
import { HOUR, MINUTE, order } from "../support/index.ts";
import { openServer } from "../support/server.ts";
import { browserTests, dialog, fillIn, find, noticeOn, PHONE, press, region, soon, textOf, visit } from "./browser.ts";

const test = browserTests();

/** What a camera reads off the screen. */
async function scan(page) {
  const picture = await page.getByRole("img", { name: /QR code/ }).screenshot();
  const { pixels, width, height } = await page.evaluate(async (bytes) => {
    const bitmap = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const canvas = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
    canvas.drawImage(bitmap, 0, 0);
    const { data, width, height } = canvas.getImageData(0, 0, bitmap.width, bitmap.height);
    return { pixels: data.join(), width, height };
  }, Array.from(picture));
  return jsQR(Uint8ClampedArray.from(pixels.split(","), Number), width, height, { inversionAttempts: "dontInvert" })
    .data;
}

test("a foreman signs a phone in by QR code, and its mechanic works a job from next to complete", async () => {
  const { queue, producer, token, link } = await openServer();
  for (const name of ["m-12", "m-14"]) await new Roster(queue).add({ name, site: "reno" });
  await producer.enqueueMany([
    order("RO-1", "minor", { vehicle: "T-7", summary: "Slight squeal", defectKey: "brakes" }),
    order("DVIR-9", "major", { vehicle: "T-7", summary: "Grinding at the left rear", defectKey: "brakes" }),
    order("RO-2", "minor", { vehicle: "T-7", summary: "Wiper torn" }),
  ]);
  await token("foreman", "shop", ["reno"]);
  const foreman = await visit(await link("foreman"), { colorScheme: "dark" });
  await press(foreman, "m-12");
  await press(foreman, "Sign in a phone for m-12");
  const phone = await visit(await scan(foreman), PHONE);

  await press(phone, "Next job for m-12");
  await soon(textOf(region(phone, "Order RO-1"))).toMatch(
    /Reports Slight squeal .* Grinding at the left rear .* Also open on this vehicle .*Wiper torn/i,
  );
  await press(phone, "Start T-7");
  await phone.getByText("With m-12, working").waitFor();
  await fillIn(phone, "Note on T-7", { Note: "pads are gone" });
  await fillIn(phone, "Complete T-7", { Note: "new pads" });
  await soon(noticeOn(phone)).toContain("Completed order RO-1. Still open on T-7: 1 order.");
  await press(phone, "Next job for m-12");
  await fillIn(phone, "Hold T-7", { Reason: "no blades in stock" });
  await soon(textOf(phone.getByRole("main"))).toContain("You have no job.");
  await (await fillIn(phone, "Add order", { Vehicle: "T-8", Minor: true })).waitFor({ state: "hidden" });
  await soon(() => queue.list()).toMatchObject([{ vehicle: "T-8", sites: ["reno"] }]);
  expect(await queue.get("RO-1")).toMatchObject({ state: "completed", mechanic: "m-12", note: "new pads" });

  await new Assigner(queue).next({ mechanic: "m-14" });
  await press(await find(phone, "T-8"), /With m-14/);
  await soon(() => phone.locator("dialog .actions button").allTextContents()).toEqual(["Note"]);

  await fillIn(foreman, "Sign out phones of m-12");
  await soon(noticeOn(foreman)).toContain("Every phone that a foreman signed in as m-12 is signed out.");
  await soon(textOf(phone.getByRole("alert"))).toBe("This sign-in has ended.");
});

async function openPhone(entry = {}) {
  const world = await openServer();
  await new Roster(world.queue).add({ name: "m-12", site: "reno", ...entry });
  await world.producer.enqueue(order("RO-1", "minor", { vehicle: "T-7", summary: "Wiper torn" }));
  const { code } = (await world.api("POST /v1/mechanics/m-12/link")).body;
  const phone = await visit(`${world.url}/#code=${code}`, PHONE);
  await press(phone, "Next job for m-12");
  await press(phone, "Start T-7");
  await phone.getByText("With m-12, working").waitFor();
  const { api: foreman } = await world.token("Dana", "shop", ["reno"]);
  return { ...world, phone, foreman, sign: textOf(phone.getByRole("alert", { name: "Changes to your work" })) };
}

test("a phone says who took or changed its job and why, until that is tapped, and keeps a held job in sight", async () => {
  const { phone, foreman, sign } = await openPhone();
  expect(await sign()).toBe("");
  await foreman("POST /v1/orders", order("RO-2", "critical", { vehicle: "T-9", summary: "Air leak" }));
  await foreman("POST /v1/orders/RO-2/swap", { reason: "Loaded for 06:00" });
  const swapped =
    /T-7 is no longer your job .* interrupted for a critical order By Dana .* You now have T-9 \(Air leak\)/;
  await soon(sign).toMatch(swapped);
  await foreman("POST /v1/orders/RO-2/note", { note: "Keys are <b>inside</b>" });
  await soon(textOf(region(phone, "Order RO-2"))).toMatch(/out of turn: Loaded for 06:00 .* Keys are <b>inside<\/b>/);
  await phone.reload();
  await soon(sign).toMatch(swapped);
  await press(phone, "Got it");
  await soon(sign).toBe("");

  // A locked phone hears no events.
  const setHidden = (hidden) =>
    phone.evaluate(
      `Object.defineProperty(document, "hidden", { value: ${hidden}, configurable: true }); document.dispatchEvent(new Event("visibilitychange"))`,
    );
  await setHidden(true);
  await foreman("POST /v1/orders/RO-2/cancel", { reason: "Truck sold, stop work" });
  await setHidden(false);
  await soon(sign).toMatch(
    /^T-9 is no longer your job .* Cancelled Truck sold, stop work By Dana .* You now have no job/,
  );
  await press(phone, "Got it");

  await press(phone, "Next job for m-12");
  await fillIn(phone, "Hold T-7", { Reason: "no blades in stock" });
  await soon(textOf(region(phone, "Your jobs on hold"))).toMatch(/T-7 .*no blades in stock/);
  expect(await sign()).toBe("");
});

test("a phone says that its shift's end took its job, and can still complete it", async () => {
  const { phone, queue, advance, sign } = await openPhone({
    shift: { hours: "00:00-08:00", days: "thu", timezone: "UTC" },
  });
  await advance(8 * HOUR + 10 * MINUTE);
  await phone.reload();
  await soon(sign).toMatch(/T-7 is no longer your job .* Your shift ended · .*8:00/);
  await soon(textOf(region(phone, "Order RO-1"))).toMatch(/you can say so until .*9:00/);
  await fillIn(phone, "Complete T-7", { Note: "new blades" });
  await soon(() => queue.get("RO-1")).toMatchObject({ state: "completed", mechanic: "m-12", note: "new blades" });
});

test("an admin signs a wall in, and out again, without a terminal", async () => {
  const { producer, link } = await openServer();
  await producer.enqueueMany(["reno", "elko"].map((site) => order(site, "minor", { sites: [site] })));
  const admin = await visit(await link());
  await press(admin, "Menu");
  await press(admin, "Sign-ins");
  await fillIn(admin, "Add a person or a wall", { Name: "reno wall", Site: "reno" });
  const wall = await visit(await dialog(admin, "Sign-ins").getByLabel("Sign-in link").inputValue());
  await soon(textOf(wall.locator(".lanes .vehicle"))).toBe("truck-reno");
  expect(await wall.getByRole("button", { name: "Add order" }).count()).toBe(0);
  await fillIn(admin, "Revoke reno wall");
  await soon(textOf(wall.getByRole("alert"))).toBe("This sign-in has ended.");
});
