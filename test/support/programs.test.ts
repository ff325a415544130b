import { expect, test } from "vitest";
import { spawnProgram } from "./index.ts";

const echo = new URL("fixtures/echo.ts", import.meta.url);

test("a TypeScript program runs with the library, other packages, its arguments and its environment", async () => {
  const program = await spawnProgram(echo, ["two words"], { SITE: "reno" });
  program.stdin.end();
  expect(await program.exit).toEqual({ code: 0, signal: null });
  expect(program.lines).toEqual([
    { args: ["two words"], site: "reno", library: "VALIDATION", thirdParty: "function", source: echo.href },
  ]);
});

test("waiting for a line from a killed program fails at once", async () => {
  const program = await spawnProgram(echo);
  await program.waitForLine();
  expect(await program.kill()).toEqual({ code: null, signal: "SIGKILL" });
  await expect(program.waitForLine((line) => line.never)).rejects.toThrow("ended without");
});
