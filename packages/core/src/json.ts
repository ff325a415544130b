import type { BaylineError } from "./errors.ts";
import { LIMITS } from "./limits.ts";
import { invalid, refusal } from "./refusals/index.ts";

/** An object in JSON's sense: neither null nor a list. */
export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isPlain(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** Refuses `data` that would not come back from JSON unchanged, or that is too deep or too large to store. */
export function checkData(data: unknown): void {
  // Every value takes at least a byte, so this also ends a walk over shared references, which is exponential.
  let budget: number = LIMITS.orderBytes;
  const path: (string | number)[] = ["data"];

  function refuse(problem: string): never {
    throw invalid(path.join("."), problem);
  }

  function visitChild(key: string | number, value: unknown): void {
    path.push(key);
    visit(value);
    path.pop();
  }

  function visit(value: unknown): void {
    budget -= typeof value === "string" ? value.length + 1 : 1;
    if (budget < 0) throw orderTooLarge();
    if (value === null || typeof value === "boolean" || Number.isFinite(value)) return;
    if (typeof value === "string") {
      if (!value.isWellFormed()) refuse("must be well-formed Unicode");
      return;
    }
    if (typeof value !== "object" || !(Array.isArray(value) || isPlain(value))) {
      refuse("must be JSON: text, a finite number, true, false, null, a list or a plain object");
    }
    if (path.length > LIMITS.dataDepth) throw refusal("dataTooDeep", {});
    if (Array.isArray(value)) {
      for (let index = 0; index < value.length; index++) visitChild(index, value[index]);
      return;
    }
    for (const [key, child] of Object.entries(value)) {
      if (!key.isWellFormed()) refuse("has a key that is not well-formed Unicode");
      if (child !== undefined) visitChild(key, child);
    }
  }

  visit(data);
}

export function orderTooLarge(): BaylineError {
  return refusal("growsTooLarge", {});
}
