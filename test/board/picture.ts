// Takes the picture in the docs: node scripts/run.mjs build && node scripts/run.mjs program test/board/picture.ts
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { followLink, launchChromium } from "./chromium.ts";

const browser = await launchChromium();
const demo = spawn(process.execPath, ["dist/bayline.mjs", "demo", "--serve", "--port", "0", "--json"], {
  stdio: ["ignore", "pipe", "inherit"],
});
try {
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 }, locale: "en-US" });
  const [line] = await once(createInterface(demo.stdout), "line");
  await followLink(page, JSON.parse(line).link);
  await page.locator(".card").first().waitFor();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: "docs/board.png" });
} finally {
  demo.kill("SIGINT");
  await browser.close();
}
