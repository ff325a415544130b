import type { Locator, Page } from "playwright-core";
import { dialog, submit } from "./browser.ts";

/** Drops a file on the page, and on no box in particular. */
export async function drop(page: Page, name: string, content: string | Buffer): Promise<void> {
  await page.locator(".drop, .welcome").first().waitFor();
  const bytes = JSON.stringify(Buffer.from(content).toString("base64"));
  // The page listens from the frame after it is drawn.
  await page.waitForFunction(`{
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(${bytes}), (byte) => byte.charCodeAt(0))], ${JSON.stringify(name)}));
    !document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }`);
}

/** Drops a file of a kind that the board has not met, and says where it is from. Returns the drawer. */
export async function dropNew(page: Page, name: string, content: string | Buffer, source?: string): Promise<Locator> {
  await drop(page, name, content);
  const drawer = dialog(page, "Bring a spreadsheet");
  await drawer.getByText("Where is this file from?").waitFor();
  if (source) await drawer.getByLabel(source).check();
  await submit(drawer);
  return drawer;
}

/** Says what values mean, by a part of each one's question, and asks for the preview. */
export async function explain(drawer: Locator, meanings: Record<string, string>): Promise<void> {
  for (const [name, meaning] of Object.entries(meanings)) {
    await drawer.getByRole("group", { name }).getByLabel(meaning, { exact: true }).check();
  }
  await submit(drawer);
}
