// The server's questions about a file as a form's fields, and the answers as its mapping.
import type { FileSummary, Mapping, Question } from "@bayline/intake";
import { Problem } from "../../data/api.ts";
import { BAND_CHOICES } from "../../tasks/details.ts";
import type { Choice, Field, Values } from "../../tasks/fields.ts";
import { capital, LABELS, labelOf, ROW_LABELS } from "../../words.ts";

/** Some fields, and where their values go in the mapping. */
export interface Asked {
  fields: Field[];
  answer(mapping: Mapping, values: Values): Mapping;
}

type ColumnQuestion = Omit<Extract<Question, { kind: "column" }>, "kind" | "cure" | "message"> & { message?: string };

const SETTINGS = {
  dateOrder: "How dates are written",
  decimal: "What marks decimals",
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
    `${[choice].flat().join(" + ")}${seen?.length ? ` (${seen.slice(0, 3).join(", ").slice(0, 60)})` : ""}`,
  );
}

function askColumn(question: ColumnQuestion, name: string): Asked {
  const { field, choices, suggested, canFix, samples, message } = question;
  const label = labelOf(field);
  const column: Field = {
    name,
    label: `Column for “${label}”`,
    choices: choices.map((choice) => columnChoice(choice, samples)),
    initial: suggested === undefined ? undefined : JSON.stringify(suggested),
    optional: canFix,
    hint: message && `${capital(message)}.`,
  };
  const fixed: Field = {
    name: `${name}-fixed`,
    label: `${choices.length > 0 ? "Or one" : "One"} “${label}” for every row`,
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
    if ((values[name] === undefined) === (values[fixed.name] === undefined)) {
      throw new Problem("Choose a column, or give one value for every row, but not both.", { field: name });
    }
    if (values[name] === undefined) return { ...mapping, fixed: { ...mapping.fixed, [field]: values[fixed.name] } };
    const choice = JSON.parse(values[name] as string);
    const answered = { ...mapping, columns: { ...mapping.columns, [field]: choice } };
    if (field !== "outOfService" || choice === null) return answered;
    // A wrong guess here would send every unsafe truck to the back of the queue.
    if (values[yes.name] === undefined) throw new Problem("Choose one.", { field: yes.name });
    return { ...answered, yesNo: values[yes.name] === "fit" ? { yes: false, no: true } : undefined };
  }
  const fields = [choices.length > 0 && column, field === "outOfService" && yes, canFix && fixed];
  return { fields: fields.filter((one) => one !== false), answer };
}

/** With more values than this, it is quicker to say what most of them mean and pick out the others. */
const FEW_VALUES = 6;

function askValues(question: Extract<Question, { kind: "values" }>, name: string): Asked {
  const { setting, column, values: asked, suggested = {} } = question;
  const choices = question.choices.map((choice) => choiceOf(choice, CHOICES[`${choice}`] ?? capital(`${choice}`)));
  const areMany = asked.length > FEW_VALUES;
  const fields = asked.map(
    (value, place): Field => ({
      name: `${name}-${place}`,
      label: `${value === "" ? "An empty cell" : `“${value}”`} in the column “${column}” means`,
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

function askSetting({ setting, choices, message }: Extract<Question, { kind: "setting" }>, name: string): Asked {
  const labelled = choices.map((choice) =>
    choiceOf(choice, setting === "sheet" ? choice : (CHOICES[choice] ?? choice)),
  );
  return {
    fields: [{ name, label: SETTINGS[setting], type: "radio", choices: labelled, hint: `${capital(message)}.` }],
    answer: (mapping, values) => ({ ...mapping, [setting]: JSON.parse(values[name] as string) }),
  };
}

function allOf(asked: readonly Asked[]): Asked {
  return {
    fields: asked.flatMap(({ fields }) => fields),
    answer: (mapping, values) => asked.reduce((soFar, one) => one.answer(soFar, values), mapping),
  };
}

export function askAbout(questions: readonly Question[]): Asked {
  return allOf(
    questions.map((question, place) => {
      const name = `question-${place}`;
      if (question.kind === "column") return askColumn(question, name);
      return question.kind === "values" ? askValues(question, name) : askSetting(question, name);
    }),
  );
}

/** For a file that raised no question, and whose preview is wrong all the same. Only what is changed is written down. */
export function askAgain({ columns, timezone }: FileSummary): Asked {
  const fields = [
    ...Object.keys(LABELS).filter((field) => field !== "data"),
    ...Object.keys(ROW_LABELS),
  ] as ColumnQuestion["field"][];
  const asked = fields.map((field) => {
    const used = columns.filter(({ readAs }) => readAs.includes(field)).map(({ column }) => column);
    const suggested = used.length > 1 ? used : (used[0] ?? null);
    const choices = [null, ...(used.length > 1 ? [used] : []), ...columns.map(({ column }) => column)];
    const one = askColumn({ field, choices, suggested, canFix: false, samples: {} }, field);
    function answer(mapping: Mapping, values: Values): Mapping {
      if (values[field] === JSON.stringify(suggested) && values[`${field}-yes`] === undefined) return mapping;
      const fixed = Object.fromEntries(Object.entries(mapping.fixed ?? {}).filter(([name]) => name !== field));
      return one.answer({ ...mapping, fixed }, values);
    }
    return { fields: one.fields, answer };
  });
  const zone: Asked = {
    fields: [
      {
        name: "timezone",
        label: "Time zone of its times",
        initial: timezone.name,
        suggestions: Intl.supportedValuesOf("timeZone"),
      },
    ],
    answer: (mapping, values) => ({ ...mapping, timezone: values.timezone as string }),
  };
  return allOf([...asked, zone]);
}
