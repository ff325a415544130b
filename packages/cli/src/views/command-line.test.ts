import { expect, onTestFinished, test, vi } from "vitest";
import { wrap } from "../terminal/text.ts";
import { withCommands } from "./command-line.ts";

const SENTENCE = "nothing is known of it: run `bayline token list` to see their names";

test("a suggested command names the queue, hides a password, and starts as the running one did", () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv("npm_lifecycle_script", "node scripts/run.mjs start");
  expect(withCommands(SENTENCE, { redis: "redis://:secret@host", queue: "night shift" })).toContain(
    "`npm start -- token list --redis YOUR_URL --queue 'night shift'`",
  );
});

test("a narrow terminal does not break a suggested command over two lines", () => {
  const { isTTY, columns } = process.stdout;
  onTestFinished(() => void Object.assign(process.stdout, { isTTY, columns }));
  Object.assign(process.stdout, { isTTY: true, columns: 30 });
  const lines = wrap(withCommands(SENTENCE, { data: "/srv/the shop" })).split("\n");
  expect(lines.length).toBeGreaterThan(2);
  expect(lines).toContain("`bayline token list --data '/srv/the shop'`");
});
