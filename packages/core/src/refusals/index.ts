// Every refusal is declared once, in a file of this folder. A rule refuses by its name, and gives the facts.
import { type BaylineError, errorOf, type Refusal } from "../errors.ts";
import { ACCESS_REFUSALS } from "./access.ts";
import type { Declaration, NameOf } from "./declare.ts";
import { FLOOR_REFUSALS } from "./floor.ts";
import { ORDER_REFUSALS } from "./orders.ts";
import { QUEUE_REFUSALS } from "./queue.ts";

export type { NameOf };

const DECLARATIONS = { ...ORDER_REFUSALS, ...FLOOR_REFUSALS, ...ACCESS_REFUSALS, ...QUEUE_REFUSALS };

export type RefusalName = keyof typeof DECLARATIONS;
export type FactsOf<Name extends RefusalName> = Parameters<(typeof DECLARATIONS)[Name]["says"]>[0];

/** By any name, since a script or a server gives it. */
export const REFUSALS: ReadonlyMap<string, Declaration<object>> = new Map(
  Object.entries(DECLARATIONS) as [string, Declaration<object>][],
);

function declarationOf(name: string): Declaration<object> {
  const declaration = REFUSALS.get(name);
  if (!declaration) throw new Error(`no refusal is declared as ${name}`);
  return declaration;
}

/** The cause and the cure, for a medium that calls its inputs by `nameOf`. A program knows them as fields. */
export function refusalInWords({ name, facts }: Refusal, nameOf: NameOf = (field) => field): string {
  const { says, cure } = declarationOf(name);
  return cure ? `${says(facts, nameOf)}: ${cure(nameOf, facts)}` : says(facts, nameOf);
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

export function noSuchOrder(id: string): BaylineError {
  return refusal("noSuchOrder", { id });
}
