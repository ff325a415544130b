import type { Store } from "@bayline/store";
import { FIELD, ITEM, type LuaList, listOf } from "@bayline/store/inspection";
import verifyScript from "./verify.lua";

export interface Agreement {
  /** The first disagreements, each led by the name of its key. */
  faults: string[];
  /** How many were found in all. */
  found: number;
  /** False when the tallies were checked only by their sums, since the queue changed while its orders were counted. */
  recounted: boolean;
}

/** A reply of verify.lua. Each part gives only some of these. */
interface Step {
  faults: LuaList<string>;
  walks: string[];
  cursor: string;
  tallies: Record<string, number>;
  version: string;
}

const MOST_FAULTS = 100;

function readable(text: string): string {
  return text.replaceAll(FIELD, "/").replaceAll(ITEM, ",");
}

export async function readAgreement(store: Store): Promise<Agreement> {
  const agreement: Agreement = { faults: [], found: 0, recounted: false };

  function report(fault: string): void {
    if (agreement.found++ < MOST_FAULTS) agreement.faults.push(readable(fault));
  }

  async function step(input: { part: string; key?: string; cursor?: string }): Promise<Step> {
    const { result } = await store.read<Step>(verifyScript, input);
    for (const fault of listOf(result.faults)) report(fault);
    return result;
  }

  async function* pages(input: { part: string; key?: string }): AsyncGenerator<Step> {
    let cursor = "0";
    do {
      const page = await step({ ...input, cursor });
      yield page;
      cursor = page.cursor;
    } while (cursor !== "0");
  }

  async function recount({ tallies, version }: Step): Promise<boolean> {
    const counted = new Map<string, number>();
    for await (const page of pages({ part: "recount" })) {
      if (page.version !== version) return false;
      for (const [name, count] of Object.entries(page.tallies)) counted.set(name, (counted.get(name) ?? 0) + count);
    }
    for (const name of new Set([...counted.keys(), ...Object.keys(tallies)])) {
      const [stored, actual] = [tallies[name] ?? 0, counted.get(name) ?? 0];
      if (stored !== actual) report(`tallies: ${name} is ${stored}, and the orders make it ${actual}`);
    }
    return true;
  }

  const { walks } = await step({ part: "types" });
  // Every later step would stumble on a key of the wrong type.
  if (agreement.found > 0) return agreement;
  for (const key of walks.sort()) for await (const _ of pages({ part: "walk", key }));
  const totals = await step({ part: "totals" });
  // A recount relies on `records` and `vehicles`, so it is made only if no fault has been found.
  if (agreement.found === 0) agreement.recounted = await recount(totals);
  return agreement;
}
