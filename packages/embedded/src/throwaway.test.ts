import { readdirSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { rawClient, scratchDir, spawnProgram, waitFor } from "../../../test/support/index.ts";
import { isPortFree, startThrowaway } from "./index.ts";

afterEach(() => vi.unstubAllEnvs());

const portOf = (url) => Number(new URL(url).port);

test.each([
  [undefined, "yes"],
  [false, "no"],
])("with durable %s the AOF setting is %s, and stop leaves nothing", async (durable, appendonly) => {
  const temporary = scratchDir();
  vi.stubEnv("TMPDIR", temporary);
  const { url, stop } = await startThrowaway({ durable });
  expect(await rawClient(url).config("GET", "appendonly")).toEqual(["appendonly", appendonly]);
  expect(readdirSync(temporary)).toHaveLength(1);
  await stop();
  await stop();
  expect(readdirSync(temporary)).toEqual([]);
  expect(await isPortFree(portOf(url))).toBe(true);
});

test.each(["SIGKILL", "SIGINT", "a plain exit"])("nothing is left when its owner ends by %s", async (ending) => {
  const temporary = scratchDir();
  const owner = await spawnProgram(new URL("../fixtures/throwaway.ts", import.meta.url), [], { TMPDIR: temporary });
  const port = portOf((await owner.waitForLine()).url);
  expect(await isPortFree(port)).toBe(false);
  expect(readdirSync(temporary)).toHaveLength(1);
  if (ending.startsWith("SIG")) owner.signal(ending);
  else owner.stdin.end();
  await owner.exit;
  await waitFor(() => isPortFree(port), "the server to end");
  await waitFor(() => readdirSync(temporary).length === 0, "its folder to go");
});
