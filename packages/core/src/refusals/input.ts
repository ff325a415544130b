// Refusals of input that is malformed or too large, whatever is stored.
import { LIMITS } from "../limits.ts";
import { counted } from "../text.ts";
import { declared } from "./declare.ts";

export const INPUT_REFUSALS = {
  /** `problem` follows the input's name, as "must not be empty" does. Zod's own sentences start with a capital. */
  invalid: declared<{ field: string; problem: string }>({
    code: "VALIDATION",
    field: ({ field }) => field,
    says: ({ field, problem }, nameOf) => `${nameOf(field)}${/^[A-Z]/.test(problem) ? ":" : ""} ${problem}`,
  }),
  dataTooDeep: declared({
    code: "LIMIT",
    field: "data",
    says: (_, nameOf) => `${nameOf("data")} is nested more than ${LIMITS.dataDepth} levels deep: flatten it`,
  }),
  exportTooLarge: declared<{ most: number; isWorkbook: boolean }>({
    code: "LIMIT",
    says: ({ most, isWorkbook }) =>
      `this export has more than ${counted(most, "row")}: choose ${isWorkbook ? "CSV, or " : ""}a shorter period`,
  }),
};
