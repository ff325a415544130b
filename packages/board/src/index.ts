/// <reference path="./built.d.ts" />
import page from "./page?built";

export interface Asset {
  type: string;
  body: string;
}

/** The board's static files, by path. They hold no data, so they need no sign-in. */
export function boardAssets(): Record<string, Asset> {
  return {
    "/": { type: "text/html; charset=utf-8", body: page.html },
    "/old-browser.js": { type: "text/javascript; charset=utf-8", body: page.oldBrowser },
    "/board.js": { type: "text/javascript; charset=utf-8", body: page.script },
    "/board.css": { type: "text/css; charset=utf-8", body: page.styles },
    "/icon.svg": { type: "image/svg+xml", body: page.icon },
  };
}
