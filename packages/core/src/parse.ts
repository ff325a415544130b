import type { z } from "zod";
import { errorFor, invalid, REFUSALS } from "./refusals/index.ts";

/** Where a field may be a keyword or else a list or an object, a faulty list or object has a better cause to give. */
function causesOf(issue: z.core.$ZodIssue): z.core.$ZodIssue[] {
  if (issue.code !== "invalid_union" || issue.errors.length !== 2) return [issue];
  const [inner, other] = issue.errors.filter(([first]) => first?.code !== "invalid_value" || first.path.length > 0);
  if (other || !inner?.[0] || (inner[0].code === "invalid_type" && inner[0].path.length === 0)) return [issue];
  return inner.map((cause) => ({ ...cause, path: [...issue.path, ...cause.path] }));
}

/**
 * Validates `input`, or throws a `ValidationError` that names the first field at fault. `subject` names the whole.
 * A schema's message is what follows the field's name, or else the name of a refusal whose one fact is `field`.
 */
export function parse<Schema extends z.ZodType>(schema: Schema, input: unknown, subject: string): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const issues = result.error.issues.flatMap(causesOf);
  // A misspelt field is the cause of the "is required" that comes with it.
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? (issues[0] as z.core.$ZodIssue);
  if (issue.code === "unrecognized_keys") {
    const field = [...issue.path, issue.keys[0]].join(".");
    throw invalid(field, `is not a field of ${subject}: check its spelling`);
  }
  const field = issue.path.join(".") || subject;
  if (issue.code === "invalid_type" && issue.expected === "object" && issue.message.startsWith("Invalid input")) {
    throw invalid(field, "must be an object");
  }
  throw REFUSALS.has(issue.message)
    ? errorFor({ name: issue.message, facts: { field } })
    : invalid(field, issue.message);
}
