import { z } from "zod";

/** What a vehicle, site, skill or mechanic is matched by: its name without regard to case or outer spaces. */
export function nameKey(name: string): string {
  // Through upper case, so that "Straße" and "STRASSE" meet.
  return name.trim().toUpperCase().toLowerCase().normalize("NFC");
}

function stringSchema(): z.ZodString {
  return z
    .string({
      error: (issue) => (issue.input === undefined ? "is required" : "must be text, in quotes"),
    })
    .refine((text) => text.isWellFormed(), { error: "must be well-formed Unicode" });
}

function atMost(schema: z.ZodString, characters: number): z.ZodString {
  // A character is one or two code units, so a far longer text need not be taken apart to be refused.
  const fits = (text: string): boolean =>
    text.length <= characters || (text.length <= 2 * characters && [...text].length <= characters);
  return schema.refine(fits, { error: `must be at most ${characters} characters`, abort: true });
}

/** Free text, kept as given. Its size is bounded with the order's. */
export const textSchema: z.ZodString = stringSchema();

export const orderIdSchema: z.ZodString = atMost(stringSchema().min(1, "must not be empty"), 128);

/** A vehicle, site, skill or person. Control characters are refused, since they separate names in the indexes. */
export const nameSchema: z.ZodString = atMost(stringSchema().trim().min(1, "must not be empty"), 128).refine(
  (name) => !/\p{Cc}/u.test(name),
  { error: "must be one line, with no tabs or control characters" },
);

/** Far more than any list of names or choices has a use for, and few enough to check in a few milliseconds. */
const MOST_ITEMS = 10_000;

/** Refuses a list that is too long before looking at its items. Zod on its own checks the length last. */
export function boundedList<List extends z.ZodArray>(
  list: List,
  most: number = MOST_ITEMS,
): z.ZodType<z.output<List>, z.input<List>> {
  function checkLength(input: unknown, context: z.RefinementCtx): unknown {
    if (Array.isArray(input) && input.length > most) context.addIssue(`has more than ${counted(most, "item")}`);
    return input;
  }
  return z.preprocess(checkLength, list.max(most)) as never;
}

/** A list of names, less those that repeat an earlier one. */
export const namesSchema: z.ZodType<string[], readonly string[]> = boundedList(
  z.array(nameSchema, { error: 'must be a list, such as ["reno"]' }),
).transform((names) => {
  if (names.length < 2) return names;
  const seen = new Set<string>();
  return names.filter((name) => seen.size < seen.add(nameKey(name)).size);
});

export const REMARK_CHARACTERS = 4000;

/** A reason or a note. */
export const remarkSchema: z.ZodString = atMost(stringSchema().trim().min(1, "must not be empty"), REMARK_CHARACTERS);

export const queueNameSchema: z.ZodString = z
  .string()
  .regex(/^[A-Za-z0-9_-]{1,64}$/, "must be 1-64 letters, digits, hyphens or underscores");

/** Such as "1,200 orders". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Whether `site` is one of `sites`, which when undefined are all. */
export function isAmong(site: string, sites: readonly string[] | undefined): boolean {
  return sites?.some((own) => nameKey(own) === nameKey(site)) ?? true;
}
