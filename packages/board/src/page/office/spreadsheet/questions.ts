// The server's questions about a file as a form's fields, and the answers as its mapping.
import type { FileSummary, Mapping, Question } from "@bayline/intake";
import { Problem } from "../../data/api.ts";
import { BAND_CHOICES } from "../../tasks/details.ts";
import type { Choice, Field, Values } from "../../tasks/fields.ts";
import { capital, labelOf } from "../../words.ts";

/** Some fields, and where their values go in the mapping. */
export interface Asked {
  fields: Field[];
  answer(mapping: Mapping, values: Values): Mapping;
}

type QuestionOf<Kind> = Extract<Question, { kind: Kind }>;

const SETTINGS = {
  dateOrder: "How dates are written",
  decimal: "What marks decimals",
  numberMarks: "What a mark in an order or unit number means",
  listSeparator: "What separates names in a cell",
  sheet: "Which sheet has the orders",
  encoding: "How its letters were saved",
};

const CHOICES: Record<string, string> = {
  MDY: "Month first, as in 12/31/2026",
  DMY: "Day first, as in 31/12/2026",
  YMD: "Year first, as in 2026/12/31",
  "on-hold": "On hold",
  true: "Out of service",
  false: "Fit to drive",
  "windows-1252": "As Excel on Windows saves them",
  "utf-8": "As Unicode (UTF-8)",
  "windows-1250": "As Windows in Central Europe saves them",
  "windows-1251": "As Windows saves Cyrillic",
  macintosh: "As Excel on a Mac saves them",
  cp850: "As MS-DOS saves them",
  drop: "Nothing: 1.041 and 1,041 are 1041",
  keep: "It is part of the name",
  ",": "A comma",
  ".": "A point",
  ";": "A semicolon",
  "": "Nothing: each cell is one name",
};

const MEANINGS_OF_YES: Choice[] = [
  { value: "out", label: "Out of service" },
  { value: "fit", label: "Fit to drive" },
];

/** A choice goes through the form as JSON, since it may be a list, null or empty. */
function choiceOf(choice: unknown, label: string): Choice {
  return { value: JSON.stringify(choice), label };
}

function columnChoice(choice: string | string[] | null, samples: Record<string, string[]>): Choice {
  if (choice === null) return choiceOf(null, "None");
  const seen = typeof choice === "string" && Object.hasOwn(samples, choice) ? samples[choice] : undefined;
  return choiceOf(
    choice,
    `${[choice].flat().join(" + ")}${seen?.length ? ` (${seen.slice(0, 3).join("; ").slice(0, 60)})` : ""}`,
  );
}

function without<Value>(record: Record<string, Value> = {}, ...names: string[]): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).filter(([name]) => !names.includes(name)));
}

/** `isSettled`: it has an answer, which is shown, and nothing is written down unless that is changed. */
function askColumn(question: QuestionOf<"column">, name: string, isSettled: boolean): Asked {
  const { field, choices, suggested, canFix, samples, message } = question;
  const label = labelOf(field);
  const needsEither = canFix && !isSettled && choices.length > 0;
  const column: Field = {
    name,
    label: `Column for “${label}”`,
    choices: choices.map((choice) => columnChoice(choice, samples)),
    initial: suggested === undefined ? undefined : JSON.stringify(suggested),
    optional: canFix && !isSettled,
    hint: message && `${capital(message)}.${needsEither ? " Choose one here, or give one value below." : ""}`,
  };
  const fixed: Field = {
    name: `${name}-fixed`,
    label: `${choices.length > 0 ? "Or one" : "One"} “${label}” for every row`,
    initial: question.fixed,
    optional: choices.length > 0,
    ...(choices.length === 0 && { hint: column.hint }),
    ...(field === "severityBand" && { choices: BAND_CHOICES }),
  };
  const yes: Field = {
    name: `${name}-yes`,
    label: "A Yes in that column means",
    type: "radio",
    choices: MEANINGS_OF_YES,
    optional: true,
  };
  function answer(mapping: Mapping, values: Values): Mapping {
    const [chosen, forAll, meaning] = [values[name] as string | undefined, values[fixed.name], values[yes.name]];
    const isNewColumn = chosen !== column.initial;
    if (isSettled && !isNewColumn && forAll === fixed.initial && meaning === undefined) return mapping;
    if (!isSettled && (chosen === undefined) === (forAll === undefined)) {
      throw new Problem("Choose a column, or give one value for every row, but not both.", { field: name });
    }
    const [columns, others] = [without(mapping.columns, field), without(mapping.fixed, field)];
    if (forAll !== undefined && !(isSettled && isNewColumn && chosen !== "null")) {
      return { ...mapping, columns, fixed: { ...others, [field]: forAll } };
    }
    const choice = JSON.parse(chosen as string);
    const answered = { ...mapping, columns: { ...columns, [field]: choice }, fixed: others };
    if (field !== "outOfService" || choice === null) return answered;
    // A wrong guess here would send every unsafe truck to the back of the queue.
    if (meaning === undefined) throw new Problem("Choose one.", { field: yes.name });
    const yesNo = { ...without(mapping.yesNo, "yes", "no"), ...(meaning === "fit" && { yes: false, no: true }) };
    return { ...answered, yesNo };
  }
  const fields = [choices.length > 0 && column, field === "outOfService" && yes, canFix && fixed];
  return { fields: fields.filter((one) => one !== false), answer };
}

const VALUE_NAMES = new Map([
  ["", "An empty cell"],
  ["*", "Any other value"],
]);

/** With more values than this, it is quicker to say what most of them mean and pick out the others. */
const FEW_VALUES = 6;

function askValues(question: QuestionOf<"values">, name: string): Asked {
  const { setting, column, values: asked, suggested = {} } = question;
  const choices = question.choices.map((choice) => choiceOf(choice, CHOICES[`${choice}`] ?? capital(`${choice}`)));
  const areMany = asked.filter((value) => !Object.hasOwn(suggested, value)).length > FEW_VALUES;
  const fields = asked.map(
    (value, place): Field => ({
      name: `${name}-${place}`,
      label: `${VALUE_NAMES.get(value) ?? `“${value}”`} in the column “${column}” means`,
      type: "radio",
      choices,
      initial: Object.hasOwn(suggested, value) ? JSON.stringify(suggested[value]) : undefined,
      optional: areMany,
    }),
  );
  const rest: Field = {
    name,
    label: `Values of “${column}” that you leave blank below mean`,
    type: "radio",
    choices,
    optional: true,
  };
  // Each value is written down by itself, so that one that first comes in a later file is asked about.
  function answer(mapping: Mapping, values: Values): Mapping {
    const meanings = fields.map((field, place) => {
      const meaning = values[field.name] ?? values[rest.name];
      if (meaning === undefined) throw new Problem("Choose one.", { field: field.name });
      return [asked[place], JSON.parse(meaning as string)];
    });
    return { ...mapping, [setting]: { ...mapping[setting], ...Object.fromEntries(meanings) } };
  }
  return { fields: areMany ? [rest, ...fields] : fields, answer };
}

function askSetting({ setting, choices, message, suggested }: QuestionOf<"setting">, name: string): Asked {
  const labelled = choices.map((choice) =>
    choiceOf(choice, setting === "sheet" ? choice : (CHOICES[choice] ?? choice)),
  );
  return {
    fields: [
      {
        name,
        label: SETTINGS[setting],
        type: "radio",
        choices: labelled,
        initial: suggested === undefined ? undefined : JSON.stringify(suggested),
        hint: message && `${capital(message)}.`,
      },
    ],
    answer: (mapping, values) => ({ ...mapping, [setting]: JSON.parse(values[name] as string) }),
  };
}

function allOf(asked: readonly Asked[]): Asked {
  return {
    fields: asked.flatMap(({ fields }) => fields),
    answer: (mapping, values) => asked.reduce((soFar, one) => one.answer(soFar, values), mapping),
  };
}

export function askAbout(questions: readonly Question[], areSettled: boolean = false): Asked {
  return allOf(
    questions.map((question, place) => {
      const name = `question-${place}`;
      if (question.kind === "column") return askColumn(question, name, areSettled);
      return question.kind === "values" ? askValues(question, name) : askSetting(question, name);
    }),
  );
}

/** For a file that raises no question, and whose preview is wrong all the same. */
export function askAgain(answered: readonly Question[], summary: FileSummary, { repeatedHour }: Mapping): Asked {
  const times: Asked = {
    fields: [
      {
        name: "timezone",
        label: "Time zone of its times",
        initial: summary.timezone.name,
        suggestions: Intl.supportedValuesOf("timeZone"),
      },
      {
        name: "repeatedHour",
        label: "A time that came twice, as the clocks went back, is",
        choices: [
          { value: "earlier", label: "The earlier" },
          { value: "later", label: "The later" },
        ],
        initial: repeatedHour,
        optional: true,
      },
    ],
    answer: (mapping, { timezone, repeatedHour }) => ({ ...mapping, timezone, repeatedHour }) as Mapping,
  };
  return allOf([askAbout(answered, true), times]);
}
