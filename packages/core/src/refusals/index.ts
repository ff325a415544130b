// Every refusal is declared once, in a file of this folder. A rule refuses by its name, and gives the facts.
import { z } from "zod";
import { type BaylineError, errorOf, type Refusal } from "../errors.ts";
import { ACCESS_REFUSALS } from "./access.ts";
import type { Declaration, NameOf } from "./declare.ts";
import { type CellSetting, FILE_REFUSALS } from "./files.ts";
import { FLOOR_REFUSALS } from "./floor.ts";
import { INPUT_REFUSALS } from "./input.ts";
import { ORDER_REFUSALS } from "./orders.ts";
import { QUEUE_REFUSALS } from "./queue.ts";

export type { CellSetting, NameOf };

const DECLARATIONS = {
  ...INPUT_REFUSALS,
  ...FILE_REFUSALS,
  ...ORDER_REFUSALS,
  ...FLOOR_REFUSALS,
  ...ACCESS_REFUSALS,
  ...QUEUE_REFUSALS,
};

export type RefusalName = keyof typeof DECLARATIONS;
export type FactsOf<Name extends RefusalName> = Parameters<(typeof DECLARATIONS)[Name]["says"]>[0];

/** By any name, since a script or a server gives it. */
export const REFUSALS: ReadonlyMap<string, Declaration<object>> = new Map(
  Object.entries(DECLARATIONS) as [string, Declaration<object>][],
);

export const refusalSchema = z
  .object({ name: z.string(), facts: z.record(z.string(), z.unknown()) })
  .describe("What the message was worded from, for a client that words it anew. Names may change between releases.");

function declarationOf(name: string): Declaration<object> {
  const declaration = REFUSALS.get(name);
  if (!declaration) throw new Error(`no refusal is declared as ${name}`);
  return declaration;
}

/** Where a refusal is read. */
export interface Medium {
  nameOf: NameOf;
  /** In place of the declared cures. */
  cures: { [Name in RefusalName]?: (facts: FactsOf<Name>) => string };
  /** For a medium in which nobody gives fields or flags. */
  hasOnlyOwnCures?: true;
}

/** The library and the HTTP API. */
const PROGRAM: Medium = { nameOf: (field) => field, cures: {} };

/** The cause and the cure. */
export function refusalInWords({ name, facts }: Refusal, { nameOf, cures, hasOnlyOwnCures }: Medium = PROGRAM): string {
  const declaration = declarationOf(name);
  const ownCure = cures[name as RefusalName]?.(facts as never);
  const cure = ownCure ?? (hasOnlyOwnCures ? undefined : declaration.cure?.(nameOf, facts));
  return declaration.says(facts, nameOf) + (cure === undefined ? "" : `: ${cure}`);
}

export function errorFor(refusal: Refusal): BaylineError {
  const { code, field } = declarationOf(refusal.name);
  const atFault = typeof field === "function" ? field(refusal.facts) : field;
  return errorOf({ code, message: refusalInWords(refusal), field: atFault, refusal });
}

/** The error to throw. */
export function refusal<Name extends RefusalName>(name: Name, facts: FactsOf<Name>): BaylineError {
  return errorFor({ name, facts });
}

/** Such as `invalid("url", "must not be empty")`. */
export function invalid(field: string, problem: string): BaylineError {
  return refusal("invalid", { field, problem });
}

export function noSuchOrder(id: string): BaylineError {
  return refusal("noSuchOrder", { id });
}
