import { nameKey } from "@bayline/core";
import type { Mapping } from "../columns/mapping.ts";
import { columnKey } from "../columns/names.ts";
import { type Question, quoted } from "../columns/questions.ts";
import type { Sheet } from "../columns/sheet.ts";
import { TIME_FIELDS } from "../columns/time-columns.ts";
import { type Cell, type Row, textOf } from "../formats/table.ts";
import { hasMarks } from "../values/codes.ts";
import { type DateOrder, isNoDate, readWritten } from "../values/dates.ts";
import { mayBeOwnMarks } from "../values/number-marks.ts";
import { type Decimal, numberWith } from "../values/numbers.ts";
import { isNothing, LIST_MARKS, split, valueKey } from "../values/values.ts";
import { type Notice, notice } from "./notice.ts";
import { SeveritySurvey } from "./severity-survey.ts";

/** What only the whole file can tell. */
export interface Conventions {
  /** Absent where no date needs one. */
  dateOrder: DateOrder | undefined;
  decimal: Decimal;
  /** Absent where the mapping says nothing, and no id or unit of an upload has a number's marks. */
  numberMarks: Mapping["numberMarks"];
  /** The band column is a "severity" that holds scores. */
  scoresInBand: boolean;
  /** The site cells that are lists of sites with commas between. */
  siteLists: Set<string>;
}

function example({ line }: Row, cell: Cell): string {
  return `${JSON.stringify(textOf(cell).slice(0, 60))} on line ${line}`;
}

/** Finds the one way of writing that fits a file, from the values that can be read in only some ways. */
class Vote<Way extends string> {
  /** For each set of ways that a value allowed, the first such value. */
  readonly #seen = new Map<string, string>();
  #doubtful: string | undefined;

  add(readings: Partial<Record<Way, number | undefined>>, counts: boolean, describe: () => string): void {
    const ways = (Object.keys(readings) as Way[]).filter((way) => readings[way] !== undefined);
    if (ways.length === 0) return;
    if (!this.#seen.has(ways.join(" "))) this.#seen.set(ways.join(" "), describe());
    if (counts && ways.some((way) => readings[way] !== readings[ways[0] as Way])) this.#doubtful ??= describe();
  }

  /** The way, or what makes it uncertain. */
  result(): { way: Way | undefined; doubt?: string } {
    const sets = [...this.#seen.keys()].map((key) => key.split(" ") as Way[]);
    const fitting = sets[0]?.filter((way) => sets.every((set) => set.includes(way)));
    if (fitting?.length === 1) return { way: fitting[0] };
    if (!this.#doubtful) return { way: undefined };
    if (fitting?.length) return { way: undefined, doubt: `${this.#doubtful} can be read in more than one way` };
    return { way: undefined, doubt: `the file mixes ways of writing: ${[...this.#seen.values()].join(", ")}` };
  }
}

/** Reads what the file's values say of its conventions, and refuses it where they leave one open. */
export class Survey {
  readonly severities: SeveritySurvey;
  readonly #mapping: Mapping;
  readonly #sheet: Sheet;
  readonly #dates = new Vote<DateOrder>();
  readonly #decimals = new Vote<Decimal>();
  readonly #siteCells = new Set<string>();
  readonly #sites = new Set<string>();
  readonly #commaSites = new Map<string, string>();
  readonly #questions: Question[] = [];
  #hasMarks = false;
  /** The first id or unit whose marks may be its own. */
  #doubtfulMarks: string | undefined;

  constructor(sheet: Sheet, mapping: Mapping) {
    this.#sheet = sheet;
    this.#mapping = mapping;
    this.severities = new SeveritySurvey(sheet, mapping);
  }

  /** A row that is not `kept` is still evidence, but its own doubts don't matter. `closes` is for a sync's closed row. */
  add(row: Row, kept: boolean, closes: boolean): void {
    for (const field of this.#mapping.dateOrder ? [] : TIME_FIELDS) {
      const text = textOf(this.#sheet.cell(row, field));
      const day = text === "" || /^\d{4}/.test(text) || isNoDate(text) ? undefined : readWritten(text)?.day;
      if (typeof day !== "object") continue;
      // Year-first with two digits is usual only with hyphens; elsewhere it would put every 25/03/26 in doubt.
      const readings = /^\d\d-\d\d-/.test(text) ? day : { MDY: day.MDY, DMY: day.DMY };
      this.#dates.add(readings, closes || (kept && field !== "closedAt"), () => example(row, text));
    }
    const estimate = this.#sheet.cell(row, "estimatedMinutes");
    if (typeof estimate === "string" && !this.#sheet.columns.exported && /[.,]/.test(estimate)) {
      const readings = { ".": numberWith(".", estimate.trim()), ",": numberWith(",", estimate.trim()) };
      this.#decimals.add(readings, kept, () => example(row, estimate));
    }
    const sites = this.#sheet.cell(row, "sites");
    if (this.#mapping.timezones && !isNothing(sites)) this.#siteCells.add(valueKey(sites));
    for (const site of typeof sites === "string" && !sites.startsWith("[") ? split(sites, LIST_MARKS) : []) {
      if (!site.includes(",")) this.#sites.add(site);
      else if (kept && !this.#commaSites.has(site)) this.#commaSites.set(site, example(row, site));
    }
    if (kept) this.severities.add(row);
    // Where nobody is there to answer, a doubtful id stops only its own row.
    if ((kept || closes) && this.#mapping.newValues === "ask") this.#addMarks(row);
  }

  #addMarks(row: Row): void {
    for (const field of ["orderId", "vehicle"] as const) {
      if (!hasMarks(this.#sheet, row, field)) continue;
      const text = textOf(this.#sheet.cell(row, field));
      this.#hasMarks = true;
      if (mayBeOwnMarks(field, text)) this.#doubtfulMarks ??= example(row, text);
    }
  }

  #ask(
    setting: Extract<Question, { kind: "setting" }>["setting"],
    choices: string[],
    message: string,
    how: string,
  ): void {
    this.#questions.push({
      kind: "setting",
      setting,
      choices,
      message,
      cure: `set the mapping's "${setting}" to ${how}`,
    });
  }

  /** "Reno, NV" is one site and "reno, sparks" two: it is a list where the file also names each part alone. */
  #siteLists(): Set<string> {
    const lists = new Set<string>();
    if (this.#mapping.listSeparator !== undefined) return lists;
    const alone = new Set([...this.#sites].map(nameKey));
    for (const [cell, where] of this.#commaSites) {
      if (split(cell, ",").every((part) => alone.has(nameKey(part)))) lists.add(cell);
      else if (/s$/.test(columnKey(this.#sheet.nameOf("sites")))) {
        this.#ask(
          "listSeparator",
          [",", ";"],
          `${where} could be one site or several`,
          '"," for several, or ";" for one',
        );
        break;
      }
    }
    return lists;
  }

  /** The conventions hold only if there are no questions. */
  conclude(): { conventions: Conventions; questions: Question[] } {
    const dates = this.#dates.result();
    if (dates.doubt) {
      const message = `the order of day and month is not clear, as ${dates.doubt}`;
      this.#ask("dateOrder", ["MDY", "DMY", "YMD"], message, '"MDY" (month first), "DMY" (day first) or "YMD"');
    }
    const decimals = this.#decimals.result();
    if (decimals.doubt && !this.#mapping.decimal) {
      this.#ask("decimal", [".", ","], `the decimal mark is not clear, as ${decimals.doubt}`, '"." or ","');
    }
    if (this.#doubtfulMarks && !this.#mapping.numberMarks) {
      const message = `${this.#doubtfulMarks} could be a name, or a number with a thousands mark`;
      this.#ask("numberMarks", ["drop", "keep"], message, '"drop" for a number, or "keep" for a name');
    }
    const conventions = {
      numberMarks: this.#mapping.numberMarks ?? (this.#hasMarks ? "drop" : undefined),
      dateOrder: this.#mapping.dateOrder ?? dates.way,
      decimal: this.#mapping.decimal ?? decimals.way ?? ".",
      scoresInBand: this.severities.scoresInBand,
      siteLists: this.#siteLists(),
    };
    return { conventions, questions: [...this.#questions, ...this.severities.questions()] };
  }

  /** A misspelt site in `timezones` would leave that site's times in the wrong zone. */
  notices(): Notice[] {
    const cells = [...this.#siteCells];
    const isNamed = (site: string): boolean => cells.some((cell) => cell.includes(valueKey(site)));
    const strangers = Object.keys(this.#mapping.timezones ?? {}).filter((site) => !isNamed(site));
    const where = `${quoted(strangers)}, where no row is`;
    return strangers.length > 0
      ? [notice(`the mapping's "timezones" names ${where}`, `a time zone is set for ${where}`)]
      : [];
  }
}
