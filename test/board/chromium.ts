import { type Browser, chromium, type Page } from "playwright-core";
import { onPath } from "../support/tools.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const FEATURES_OFF = [
  // Each window would load two pages for an address bar that nobody sees, which cost more than the board does.
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  // This list replaces Playwright's. These of its own keep the browser off the network, and its page loads predictable.
  "AimEnabled",
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsUpgrades",
  "LensOverlay",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "PreconnectToSearch",
];
const FLAGS = [
  `--disable-features=${FEATURES_OFF.join()}`,
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  // Whatever the browser itself wants to fetch, it can find no host but the test's own server.
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  "--no-proxy-server",
];

export const NO_CHROMIUM = "no Chromium was found: put `chromium` on PATH, or name one in BAYLINE_CHROMIUM";

export const chromiumPath: string | undefined = process.env.BAYLINE_CHROMIUM || onPath(...NAMES);

export function launchChromium(): Promise<Browser> {
  if (chromiumPath === undefined) throw new Error(NO_CHROMIUM);
  return chromium.launch({ executablePath: chromiumPath, args: FLAGS });
}

/** Opens a sign-in link, and taps its button. */
export async function followLink(page: Page, link: string): Promise<void> {
  await page.goto(link);
  await page.getByRole("button", { name: "Sign in here" }).click();
  await page.locator(".board").waitFor();
}
