// Refusals of input that is malformed or too large, whatever is stored.
import type { Band } from "../bands.ts";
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
  badDuration: declared<{ field: string }>({
    code: "VALIDATION",
    field: ({ field }) => field,
    says: ({ field }, nameOf) => `${nameOf(field)} must be more than zero, and at most 80 years`,
    cure: () => "give a whole number of milliseconds",
  }),
  requiredWith: declared<{ field: string; other: string; why: string }>({
    code: "VALIDATION",
    field: ({ field }) => field,
    says: ({ field, other, why }, nameOf) => `${nameOf(field)} is required with ${nameOf(other)}, ${why}`,
  }),
  noSeverity: declared({
    code: "VALIDATION",
    field: "severityScore",
    says: (_, nameOf) =>
      `the order has no severity: give ${nameOf("severityScore")}, ${nameOf("severityBand")} or ${nameOf("outOfService")}`,
  }),
  bandBelowScore: declared<{ given: Band; score: number; band: Band }>({
    code: "VALIDATION",
    field: "severityBand",
    says: ({ given, score, band }, nameOf) =>
      `${nameOf("severityBand")} "${given}" is lower than ${nameOf("severityScore")} ${score}, which is ${band}: correct one of them`,
  }),
  tooManySites: declared({
    code: "LIMIT",
    field: "sites",
    says: (_, nameOf) =>
      `${nameOf("sites")} has more than ${LIMITS.sitesPerOrder} names: leave it out to allow any site`,
  }),
  tooManySkills: declared({
    code: "LIMIT",
    field: "skills",
    says: (_, nameOf) =>
      `${nameOf("skills")} has more than ${LIMITS.skillsPerOrder} names: split the work into several orders`,
  }),
  dataTooDeep: declared({
    code: "LIMIT",
    field: "data",
    says: (_, nameOf) => `${nameOf("data")} is nested more than ${LIMITS.dataDepth} levels deep: flatten it`,
  }),
  idUsedTwice: declared<{ earlier: string; id: string; what: string; field: string }>({
    code: "CONFLICT",
    field: ({ field }) => field,
    says: ({ earlier, id, what }) => `${earlier} already uses the id ${JSON.stringify(id)} for ${what}`,
    cure: () => "give each defect an id of its own, or join several columns in the mapping's columns.orderId",
  }),
  exportTooLarge: declared<{ most: number; fitsCsv: boolean }>({
    code: "LIMIT",
    says: ({ most, fitsCsv }) =>
      `this export has more than ${counted(most, "row")}: choose ${fitsCsv ? "CSV, or " : ""}a shorter period`,
  }),
};
