import { InvalidStateError } from "@bayline/core";
import { FORMAT } from "../keys.ts";

/** A migration would let this release open the queue. */
export class OlderFormatError extends InvalidStateError {}

/** The last format that a queue was wholly in. `meta` has "1" for format 1, and "1-to-2" on the way from it. */
export function formatReached(stored: string): number {
  return Number.parseInt(stored, 10);
}

/** Why this release can't use a queue whose `meta` has this format, and the cure. `by` says who must run the cure. */
export function formatRefusal(stored: string, by: string = ""): InvalidStateError {
  if (stored === "restoring") {
    return new InvalidStateError("a restore into this queue has not finished: wait for it, or run it again");
  }
  const reached = formatReached(stored);
  const differs = `the queue is stored in format ${stored}, and this Bayline reads format ${FORMAT}`;
  if (!(reached < FORMAT)) return new InvalidStateError(`${differs}: upgrade Bayline`);
  return new OlderFormatError(
    stored === String(reached)
      ? `${differs}: run \`bayline migrate\`${by}, after which the older release can't use the queue`
      : `the queue's migration from format ${reached} has not finished: wait for it, or run \`bayline migrate\`${by}`,
  );
}
