import { ValidationError } from "@bayline/core";
import type { CallContext } from "@bayline/store";
import type { Route } from "./route.ts";

/** A proxy that compresses may have marked the tag as weak, or added its coding, as Apache adds "-gzip". */
const VERSION = /^(?:W\/)?"?(\w+)(?:[-;]+\w+)*"?$/;

/** Whether the route changes orders that the caller names. */
export function takesIfMatch({ at }: Route): boolean {
  return /^(POST|PATCH) \/v1\/(orders\/\{id\}|retunes)/.test(at);
}

/** The versions in an If-Match header. `subject` is the id in the path, or empty. */
export function readIfMatch(route: Route, header: string | undefined, subject: string): CallContext["seen"] {
  function refuse(problem: string): never {
    throw new ValidationError(`If-Match ${problem}`, { field: "If-Match" });
  }
  if (header === undefined || header === "*" || route.at.startsWith("GET")) return undefined;
  if (!takesIfMatch(route)) refuse("applies only to a change of an order: leave it out");
  const versions = header
    .split(",")
    .map((tag) => VERSION.exec(tag.trim())?.[1] ?? refuse("must be an order's `version`, in quotes"));
  // One version is that of the order in the path. A list answers for every order that the call names, as a swap's job.
  return { orderId: (versions.length === 1 && subject) || undefined, versions };
}
