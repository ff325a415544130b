import { expect, test } from "vitest";
import { boardAssets } from "./index.ts";

const assets = boardAssets();

test("every file that the page names is served with it", () => {
  const named = [...assets["/"].body.matchAll(/(?:href|src)="([^"]+)"/g)].map(([, path]) => `/${path}`);
  expect(["/", ...named].sort()).toEqual(Object.keys(assets).sort());
});

test("the page's script is small, and carries no validator of its own", () => {
  expect(assets["/board.js"].body.includes("_zod")).toBe(false);
  expect(assets["/board.js"].body.length).toBeLessThan(200_000);
});
