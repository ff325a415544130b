import fc from "fast-check";
import { expect, test } from "vitest";
import { rawClient } from "../support/index.ts";
import { expectAgreement } from "./agreement.ts";
import { floorOperation, HIRING, operation, reached } from "./floor-operations.ts";

/** For a longer search: BAYLINE_MODEL_RUNS=2000 BAYLINE_MODEL_SEED=7 npm run test:slow -- test/model */
const numRuns = Number(process.env.BAYLINE_MODEL_RUNS ?? 30);
const seed = Number(process.env.BAYLINE_MODEL_SEED ?? 396);

const stepsOf = (arbitrary) => fc.array(arbitrary, { minLength: 1, maxLength: 150, size: "max" });

test.each(["running", "stopped"])(
  "random operations agree with a plain sort on every claim, with the scheduler %s",
  async (scheduling) => {
    const setting = { sweeps: scheduling === "running", redis: rawClient() };
    const property = fc.asyncProperty(stepsOf(operation), (steps) => expectAgreement(steps, setting));
    await fc.assert(property, { seed: seed + scheduling.charCodeAt(0), numRuns, includeErrorInReport: true });
  },
  6000 * numRuns,
);

test(
  "random days in the shops agree with the plain rules of visits, shifts and swaps, with no scheduler",
  async () => {
    const setting = { sweeps: false, redis: rawClient() };
    const property = fc.asyncProperty(stepsOf(floorOperation), (steps) =>
      expectAgreement([...HIRING, ...steps], setting),
    );
    reached.clear();
    await fc.assert(property, { seed, numRuns, includeErrorInReport: true });
    expect([...reached].sort()).toEqual([
      "clash",
      "critical",
      "finishing",
      "hard-deadline",
      "in turn",
      "late",
      "part-done",
      "same-visit",
      "swap",
      "takeover",
      "too late",
      "yield",
    ]);
  },
  6000 * numRuns,
);
