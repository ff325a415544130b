import type { ErrorCode } from "../errors.ts";

/** What a medium calls one of its inputs: a field to a program, a flag to the command, a label on the board. */
export type NameOf = (field: string) => string;

export interface Declaration<Facts> {
  code: ErrorCode;
  /** The input at fault, where there is one. */
  field?: string | ((facts: Facts) => string | undefined);
  /** One sentence in the shop's words, which every medium shows. It ends with the cure, if that is the same in all. */
  says(facts: Facts, nameOf: NameOf): string;
  /** A cure for someone who gives fields or flags. The board has neither, and words its own. */
  cure?(nameOf: NameOf, facts: Facts): string;
}

export function declared<Facts extends object = Record<string, never>>(
  declaration: Declaration<Facts>,
): Declaration<Facts> {
  return declaration;
}
