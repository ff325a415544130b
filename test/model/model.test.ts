// A short search, for the quick suite. model.slow.test.ts makes the long one.
import fc from "fast-check";
import { test } from "vitest";
import { rawClient } from "../support/index.ts";
import { expectAgreement } from "./agreement.ts";
import { floorOperation, HIRING, operation } from "./floor-operations.ts";

test.each([
  ["operations, with the scheduler running,", operation, [], true],
  ["operations, with the scheduler stopped,", operation, [], false],
  ["days in the shops", floorOperation, HIRING, false],
])("a few random %s agree with the model", async (_, step, opening, sweeps) => {
  const setting = { sweeps, redis: rawClient() };
  const steps = fc.array(step, { minLength: 1, maxLength: 100, size: "max" });
  const property = fc.asyncProperty(steps, (some) => expectAgreement([...opening, ...some], setting));
  await fc.assert(property, { seed: sweeps ? 1 : 2, numRuns: 4, includeErrorInReport: true });
});
