// What a file leaves unclear, as data for a page to ask, and as a draft mapping for a person to complete.
import { BANDS, ROW_STATUSES, ValidationError } from "@bayline/core";
import { z } from "zod";
import { BLANKS, type Mapping } from "./mapping.ts";
import { FIELDS } from "./names.ts";

/** What a value can mean, under each setting of a mapping. */
export const VALUE_CHOICES = { bands: BANDS, statuses: ROW_STATUSES, yesNo: [true, false] } as const;

const asked = z.object({
  message: z.string().describe("What is unclear, for people."),
  cure: z.string().describe("How a mapping answers it."),
});
const choice = z.union([z.string(), z.array(z.string()), z.null()]);

export const questionSchema = z.discriminatedUnion("kind", [
  asked.extend({
    kind: z.literal("column"),
    field: z.enum(FIELDS),
    choices: z.array(choice).describe("For `columns[field]`. A list joins columns, and null means that none gives it."),
    suggested: choice.optional().describe("The likeliest choice, where a wrong guess is easily seen."),
    canFix: z.boolean().describe("One value for every row, in `fixed[field]`, answers it too."),
    fixed: z.unknown().optional().describe("Among `answered`, the value that every row has now."),
    samples: z.record(z.string(), z.array(z.string())).describe("Some values of each column among the choices."),
  }),
  asked.extend({
    kind: z.literal("values"),
    setting: z.enum(["bands", "statuses", "yesNo"]),
    column: z.string(),
    values: z.array(z.string()).describe('Each needs a choice, in `mapping[setting][value]`. A blank cell is `""`.'),
    choices: z.array(z.union([z.enum([...BANDS, ...ROW_STATUSES]), z.boolean()])),
    suggested: z
      .record(z.string(), z.union([z.string(), z.boolean()]))
      .optional()
      .describe("The choice for each value that Bayline knows."),
  }),
  asked.extend({
    kind: z.literal("setting"),
    setting: z.enum(["dateOrder", "decimal", "numberMarks", "listSeparator", "sheet", "encoding"]),
    choices: z.array(z.string()).describe("For `mapping[setting]`."),
    suggested: z.string().optional().describe("Among `answered`, the present choice."),
  }),
]);
export type Question = z.output<typeof questionSchema>;

/** More names than this make an error too long to read. */
const MOST_QUOTED = 12;

export function quoted(names: string[]): string {
  const shown = names.slice(0, MOST_QUOTED).map((name) => JSON.stringify(name.slice(0, 60)));
  return shown.join(", ") + (names.length > MOST_QUOTED ? ` and ${names.length - MOST_QUOTED} more` : "");
}

/** The draft's settings for one question: the suggested answer, or a blank to fill. */
function draftFor(question: Question, draft: Mapping): object {
  if (question.kind === "setting") return { [question.setting]: BLANKS[question.setting] };
  if (question.kind === "values") {
    const { setting, values, suggested } = question;
    const known = new Map(Object.entries(suggested ?? {}));
    const answers = values.map((value) => [value, known.get(value) ?? BLANKS[setting]]);
    return { [setting]: { ...draft[setting], ...Object.fromEntries(answers) } };
  }
  const { field, choices, suggested, canFix } = question;
  const blank = field === "severityBand" ? BLANKS.bands : BLANKS.fixed;
  return {
    ...((choices.length > 0 || !canFix) && { columns: { ...draft.columns, [field]: suggested ?? BLANKS.column } }),
    ...(canFix && { fixed: { ...draft.fixed, [field]: blank } }),
  };
}

/** The file can't be read until a mapping answers `questions`. `draft` is a start on one, and ends the message too. */
export class MappingNeededError extends ValidationError {
  readonly questions: Question[];
  readonly draft: object;

  /** `known` is the mapping so far, with the columns that were found. */
  constructor(questions: Question[], known: Mapping) {
    const draft = questions.reduce((soFar, question) => Object.assign(soFar, draftFor(question, soFar)), { ...known });
    const problems = questions.map(({ message, cure }) => `${message}: ${cure}`).join("\n");
    super(`${problems}\nA draft mapping, to complete and pass with --mapping:\n${JSON.stringify(draft, null, 2)}`, {
      field: "mapping",
    });
    this.questions = questions;
    this.draft = draft;
  }
}
