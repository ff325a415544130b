import type { Fault } from "../errors.ts";
import { refusalInWords } from "../refusals/index.ts";
import { labelOf } from "./fields.ts";

/** For words that are kept, and read later by a person in any medium: the cause alone, with the shop's labels. */
export function causeForPeople({ message, refusal }: Pick<Fault, "message" | "refusal">): string {
  return refusal ? refusalInWords(refusal, { nameOf: labelOf, cures: {}, hasOnlyOwnCures: true }) : message;
}
