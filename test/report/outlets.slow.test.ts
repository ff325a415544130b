// The command, the files and the route.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { report } from "bayline";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import { DAY, openQueue, order, START, scratchDir } from "../support/index.ts";
import { openServer } from "../support/server.ts";
import { workWeek } from "./week.ts";

const MARKUP = "<img src=x onerror=alert(1)>";
const FORMULA = "=1+1";

function xmlIn(workbook) {
  return Object.values(unzipSync(workbook))
    .map((part) => strFromU8(part))
    .join("");
}

test("the command's JSON is the library's report", async () => {
  const shop = await openQueue();
  await workWeek(shop);
  const bayline = cli({ queue: shop.queue.name });
  expect(await bayline.json("report --site reno")).toEqual(await report(shop.queue, { site: "reno", timezone: "UTC" }));
});

test("the page stands alone, and in it and the workbook users' text stays text", async () => {
  const shop = await openQueue();
  await workWeek(shop);
  const odd = {
    vehicle: FORMULA,
    sites: [MARKUP],
    summary: "x".repeat(40_000),
    outOfService: true,
    reportedAt: START - DAY,
  };
  await shop.producer.enqueue(order(MARKUP, "critical", odd));
  const bayline = cli({ queue: shop.queue.name });
  const [html, xlsx] = ["week.html", "week.xlsx"].map((name) => join(scratchDir(), name));
  for (const file of [html, xlsx]) await bayline.json(["report", "--out", file]);
  const page = readFileSync(html, "utf8");
  expect(page).toMatch(/177 h.*<svg.*&#60;img src=x.*Pads on order.*Wiper streaks/s);
  expect(page).not.toMatch(/<img|<script|<link|https?:|NaN|undefined/);
  const sheets = xmlIn(readFileSync(xlsx));
  expect(sheets).toContain("<v>177</v>");
  expect(sheets).toContain(`t="inlineStr"><is><t xml:space="preserve">${FORMULA}</t>`);
  expect(sheets).not.toContain("<f>");
  expect((await bayline.run("report --out week.pdf")).stderr).toMatch(/--out must end in .html or .xlsx/);
});

test("a site's token gets its own site's report, in every format, and no other's", async () => {
  const shop = await openServer();
  await workWeek(shop);
  await shop.producer.update("RO-3", { sites: ["Elko"], summary: "Elko's own words" });
  const { api, token } = await shop.token("reno", "viewer", ["Reno"]);
  const { body } = await api("GET /v1/report?timezone=UTC");
  expect(body.total).toMatchObject({ opened: 3, completed: 2, holdHours: 0, openAtEnd: 1 });
  expect(body.sites).toEqual({ Reno: body.total });
  expect((await api("GET /v1/report?site=Elko")).status).toBe(403);
  expect(Object.keys((await shop.api("GET /v1/report?timezone=UTC")).body.sites)).toEqual(["Elko", "Reno"]);

  const page = await api("GET /v1/report?timezone=UTC&format=html");
  expect(page.headers.get("content-disposition")).toBe('attachment; filename="report-2026-01-01-to-2026-01-07.html"');
  const headers = { authorization: `Bearer ${token}` };
  const workbook = await fetch(`${shop.url}/v1/report?timezone=UTC&format=xlsx`, { headers });
  for (const text of [JSON.stringify(body), page.text, xmlIn(new Uint8Array(await workbook.arrayBuffer()))]) {
    expect(text).toContain("RO-3");
    expect(text).not.toMatch(/Elko|RO-2|00602|Pads on order/);
  }
});
