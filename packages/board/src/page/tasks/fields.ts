// A form's fields, and the way between what the API takes and what a person types.
import { MINUTE } from "@bayline/core";
import { Problem } from "../data/api.ts";

export interface Choice {
  value: string;
  label: string;
}

export interface Field {
  /** The API's name for it, so that the server's error lands beside it. */
  name: string;
  label: string;
  /** Default: one line of text, or with `choices` a list of them. "names" has a box for each name, and "words" one for all. */
  type?: "password" | "date" | "time" | "radio" | keyof typeof FORMS;
  choices?: Choice[];
  /** Offered while typing; anything else may be typed too. */
  suggestions?: string[];
  /** As the API has it. A field that is left alone gives back this very value, with nothing rounded or trimmed. */
  initial?: unknown;
  /** For a number: what one of the typed units is worth to the API. */
  unit?: number;
  hint?: string;
  /** The name of a checkbox that filling this in ticks, and emptying it unticks. */
  ticks?: string;
  optional?: boolean;
  /** Folded away under "More". */
  rare?: boolean;
}

/** What was filled in, as the API takes it. A blank field is undefined. */
export type Values = Record<string, unknown>;

interface TypedForm {
  write(value: never, field: Field): string[];
  read(typed: [string, ...string[]], field: Field): unknown;
}

function refuse(field: Field, message: string): never {
  throw new Problem(message, { field: field.name });
}

/** As a `datetime-local` input has it. */
export function localTime(time: string | number): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * MINUTE).toISOString().slice(0, 16);
}

const TEXT: TypedForm = {
  // A one-line box drops line breaks.
  write: (value) => [
    String(value)
      .replace(/[\r\n]+/g, " ")
      .trim(),
  ],
  read: ([text]) => text,
};

const SEVERAL: TypedForm = { write: (names) => names, read: (names) => names };

const FORMS = {
  number: {
    write: (value: number, { unit = 1 }) => [String(Number((value / unit).toFixed(2)))],
    read([text], field) {
      if (!Number.isFinite(Number(text))) refuse(field, "Give a number, with no words.");
      return field.unit ? Math.round(Number(text) * field.unit) : Number(text);
    },
  },
  "datetime-local": {
    write: (time: string) => [localTime(time)],
    read: ([text], field) => (/^2[01]\d\d-/.test(text) ? new Date(text).getTime() : refuse(field, "Check the year.")),
  },
  checkbox: { write: (ticked: boolean) => (ticked ? ["on"] : []), read: () => true },
  checkboxes: SEVERAL,
  names: SEVERAL,
  words: {
    write: (words: string[]) => (words.length > 0 ? [words.join(", ")] : []),
    read: ([text]) => text.split(",").flatMap((word) => word.trim() || []),
  },
  json: {
    write: (value: unknown) => [JSON.stringify(value)],
    read([text], field) {
      try {
        return JSON.parse(text);
      } catch {
        return refuse(field, 'Write it as JSON, such as {"odometer": 81200}.');
      }
    },
  },
} satisfies Record<string, TypedForm>;

function formOf({ type }: Field): TypedForm {
  return FORMS[type as keyof typeof FORMS] ?? TEXT;
}

/** What the field's boxes hold at first. */
export function initialTexts(field: Field): string[] {
  return field.initial === undefined || field.initial === null
    ? []
    : formOf(field).write(field.initial as never, field);
}

export function valuesOf(form: HTMLFormElement, fields: readonly Field[]): Values {
  // The browser gives a half-typed date as blank, which would mean "no end date".
  const unfinished = [...form.querySelectorAll("input")].find((input) => input.validity.badInput);
  if (unfinished) throw new Problem("Finish this, or clear it.", { field: unfinished.name });
  const data = new FormData(form);
  function read(field: Field): unknown {
    const [first, ...rest] = data.getAll(field.name).flatMap((text) => String(text).trim() || []);
    if (first === undefined && (field.optional || field.type === "checkbox")) return undefined;
    if (first === undefined) refuse(field, field.choices ? "Choose one." : "Fill this in.");
    const isUntouched = [first, ...rest].join("\n") === initialTexts(field).join("\n");
    return isUntouched ? field.initial : formOf(field).read([first, ...rest], field);
  }
  return Object.fromEntries(fields.map((field) => [field.name, read(field)]));
}

/** The fields that the person changed. One that was emptied is null, which the API takes for its default. */
export function changesIn(values: Values, fields: readonly Field[]): Values {
  const changed = fields.filter((field) =>
    values[field.name] === undefined ? initialTexts(field).join("") !== "" : values[field.name] !== field.initial,
  );
  return Object.fromEntries(
    changed.map(({ name, type }) => [name, values[name] ?? (type === "checkbox" ? false : null)]),
  );
}
