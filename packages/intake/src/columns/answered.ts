// How a file was read, as the questions whose answers would change that. Each one's `suggested` is its present answer.
import { USUAL_ENCODINGS } from "../formats/code-pages.ts";
import type { Conventions } from "../rows/survey.ts";
import { fixedValue, type Mapping } from "./mapping.ts";
import { FIELDS, type Field } from "./names.ts";
import { type Question, VALUE_CHOICES } from "./questions.ts";
import type { Sheet } from "./sheet.ts";

const SETTLED = { message: "", cure: "" };
const VALUES = [
  { setting: "bands", field: "severityBand" },
  { setting: "statuses", field: "status" },
  { setting: "yesNo", field: "outOfService" },
] as const;

/** The columns that give each field, by name. */
export function columnsRead({ columns: { fields, names } }: Sheet): NonNullable<Mapping["had"]> {
  const read = FIELDS.map((field) => [field, fields[field].map((index) => names[index])] as const);
  return Object.fromEntries(read.filter(([, columns]) => columns.length > 0));
}

function columnAnswers(sheet: Sheet, mapping: Mapping): Question[] {
  const read = columnsRead(sheet);
  return FIELDS.filter((field) => field !== "data").map((field: Field): Question => {
    const columns = read[field] ?? [];
    const fixed = fixedValue(mapping, field);
    const isJoined = columns.length > 1;
    return {
      ...SETTLED,
      kind: "column",
      field,
      choices: [null, ...(isJoined ? [columns] : []), ...sheet.columns.names],
      suggested: isJoined ? columns : (columns[0] ?? null),
      // A shop's own sheet seldom names the shop.
      canFix: fixed !== undefined || field === "sites" || field === "severityBand",
      fixed,
      samples: {},
    };
  });
}

function valueAnswers(sheet: Sheet, mapping: Mapping): Question[] {
  return VALUES.flatMap(({ setting, field }): Question[] => {
    const suggested = mapping[setting] ?? {};
    const values = Object.keys(suggested);
    const column = sheet.nameOf(field) || (field === "status" ? sheet.nameOf("closedAt") : "");
    if (values.length === 0 || column === "") return [];
    return [{ ...SETTLED, kind: "values", setting, column, values, choices: [...VALUE_CHOICES[setting]], suggested }];
  });
}

function settingAnswers({ table }: Sheet, mapping: Mapping, { dateOrder, numberMarks }: Conventions): Question[] {
  const { sheets = [], wordsToCheck = [], form } = table;
  const assumedEncoding = wordsToCheck.length > 0 ? form.encoding?.toLowerCase() : undefined;
  const settings = [
    ["sheet", sheets.length > 1 ? form.sheet : undefined, sheets],
    ["dateOrder", dateOrder, ["MDY", "DMY", "YMD"]],
    ["decimal", mapping.decimal, [".", ","]],
    ["listSeparator", mapping.listSeparator, [",", ";"]],
    ["numberMarks", numberMarks, ["drop", "keep"]],
    ["encoding", mapping.encoding ?? assumedEncoding, USUAL_ENCODINGS],
  ] as const;
  return settings.flatMap(([setting, suggested, choices]): Question[] =>
    suggested === undefined
      ? []
      : [{ ...SETTLED, kind: "setting", setting, choices: [...new Set([...choices, suggested])], suggested }],
  );
}

export function answeredIn(sheet: Sheet, mapping: Mapping, conventions: Conventions): Question[] {
  return [
    ...valueAnswers(sheet, mapping),
    ...settingAnswers(sheet, mapping, conventions),
    ...columnAnswers(sheet, mapping),
  ];
}
