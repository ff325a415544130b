import { expect, test } from "vitest";
import { randomFrom, runFiveNights } from "./nights.ts";

const BANDS = { "ROAD CALL": "critical", ACCIDENT: "major", RECALL: "major", "*": "minor" };

function madeUpExport(seed) {
  const { pick } = randomFrom(seed);
  return Array.from({ length: 400 }, (_, n) => ({
    id: `2025-${1000 + n}`,
    date: `2025${pick(["09", "10", "11", "12"])}${pick(["01", "09", "17", "28"])}`,
    unit: String(n % 170).padStart(5, "0"),
    shop: pick(["NORTH YARD", 'BODY SHOP - "B" ONLY', "PARKS/MOWERS", "FIRE 3", "DEPOT"]),
    job: pick(["REPAIR", "PM"]),
    reason: pick(["WEAR", "WEAR", "WEAR", "INSPECTION", "INSPECTION", "ACCIDENT", "RECALL", "ROAD CALL"]),
    status: pick(["OPEN", "OPEN", "OPEN", "OPEN", "PENDING", "CLOSED", "WORK FINISHED"]),
    hours: "0,0",
  }));
}

test.each([1, 3])(
  "five nights of a changing export, with work on the floor between, leave the queue as the model says (seed %i)",
  async (seed) => {
    const nights = await runFiveNights(madeUpExport(seed), BANDS, seed);
    const reasons = nights.flatMap(({ review }) => review.map(({ reason }) => reason));
    const fields = nights.flatMap(({ changes }) => changes.flatMap((change) => change.fields));
    const moves = fields.filter(({ field }) => field === "state").map(({ from, to }) => `${from} ${to}`);
    // The run is worth something only if it meets the hard cases.
    expect(new Set(reasons)).toEqual(
      new Set(["closed-but-worse", "lower-band", "missing-critical", "with-mechanic", "unseen-critical", "wildcard"]),
    );
    expect(moves).toEqual(
      expect.arrayContaining(["assigned completed", "completed waiting", "waiting deferred", "deferred waiting"]),
    );
  },
);
