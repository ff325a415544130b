import { BANDS, type Band } from "@bayline/core";
import type { Mapping } from "../columns/mapping.ts";
import { columnKey } from "../columns/names.ts";
import type { Question } from "../columns/questions.ts";
import type { Sheet } from "../columns/sheet.ts";
import { type Cell, type Row, textOf } from "../formats/table.ts";
import { saysOos, tagsHoldOos } from "../values/flags.ts";
import { isNothing, valueKey } from "../values/values.ts";
import { NewValues } from "./new-values.ts";
import { flagReader } from "./severity.ts";

function ownBand(text: string): Band | undefined {
  const key = valueKey(text);
  return BANDS.find((band) => band === key);
}

/** Gathers the words for a band, and for yes and no, that a file has and Bayline has to ask about. */
export class SeveritySurvey {
  readonly bands: NewValues;
  readonly #flags: NewValues;
  readonly #sheet: Sheet;
  readonly #mapping: Mapping;
  readonly #findFlag: (cell: Cell) => boolean | undefined;
  readonly #mayHoldScores: boolean;
  #topScore = -1;

  constructor(sheet: Sheet, mapping: Mapping) {
    this.bands = new NewValues("bands", mapping);
    this.#flags = new NewValues("yesNo", mapping);
    this.#sheet = sheet;
    this.#mapping = mapping;
    this.#findFlag = flagReader(mapping);
    const isSeverity = /^(?:defect|fault|issue|repair)?severity$/.test(columnKey(sheet.nameOf("severityBand")));
    this.#mayHoldScores = isSeverity && !mapping.bands && sheet.columns.fields.severityScore.length === 0;
  }

  /** A severity from 1 to 5, read as a score, would make every order minor. */
  get scoresInBand(): boolean {
    return this.#mayHoldScores && this.#topScore > 10;
  }

  add(row: Row): void {
    const sheet = this.#sheet;
    const { fields, names } = sheet.columns;
    for (const index of this.#flags.asksAll ? fields.outOfService : []) {
      const cell = sheet.at(row, index);
      if (this.#findFlag(cell) === undefined) this.#flags.add(textOf(cell), names[index] as string);
    }
    if (fields.severityBand.length === 0) return;
    const text = textOf(sheet.cell(row, "severityBand"));
    // A `*` outranks the words "minor" and "major", so under one even the bands' own names count as new values.
    const isOwn = (ownBand(text) !== undefined && !this.#mapping.bands?.["*"]) || saysOos(text);
    if (isOwn || (isNothing(text) && this.#hasOtherSeverity(row))) this.bands.addKnown();
    else this.bands.add(text, sheet.nameOf("severityBand"));
    if (!isOwn) this.#topScore = Math.max(this.#topScore, Number(text.replace(",", ".").replace(/%$/, "")) || -1);
  }

  #hasOtherSeverity(row: Row): boolean {
    const sheet = this.#sheet;
    return (
      !isNothing(sheet.cell(row, "severityScore")) ||
      sheet.cells(row, "outOfService").some(this.#findFlag) ||
      sheet.cells(row, "complianceTags").some(tagsHoldOos)
    );
  }

  questions(): Question[] {
    const { bands } = this;
    // A slip or a new word in a column that is otherwise understood stops only its own rows.
    const isForeign = !this.#mapping.bands && bands.areMost && !bands.values.every(isNothing);
    const cure = `give each a band in the mapping's "bands", or, for scores of 0-100, name it as columns.severityScore`;
    const asksBands = (bands.asksAll || isForeign) && !this.scoresInBand;
    return [
      ...(asksBands ? bands.ask("has values with no band", cure, ownBand) : []),
      ...this.#flags.ask("has values that are neither yes nor no", `give each true or false in the mapping's "yesNo"`),
    ];
  }
}
