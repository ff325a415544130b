import { type Band, type OrderInput, ValidationError } from "@bayline/core";
import type { Mapping } from "./mapping.ts";
import type { Sheet } from "./sheet.ts";
import { type Cell, isFilled, type Row, textOf } from "./table.ts";
import {
  byValue,
  isNothing,
  readBand,
  readNumber,
  readYesNo,
  saysOos,
  saysYes,
  tagsSayOos,
  valueKey,
} from "./values.ts";

type Severity = Pick<OrderInput, "severityScore" | "severityBand" | "outOfService">;

/** The tag, a status such as "Out of service", or a flag inside a JSON object. */
const STRAY_OOS = /DOT_OOS_CRITERIA|^(?:dot.)?(?:oos|out.of.service)\b|"(?:is_?|dot_?)?(?:oos|out_?of_?service)":true/i;

/** Reads a row's score, its band, and every sign that it is out of service. */
export class SeverityReader {
  readonly bands: Map<string, Band>;
  readonly #sheet: Sheet;
  readonly #yesNo: Map<string, boolean>;
  readonly #scoresInBand: boolean;
  /** The columns that nobody has explained. */
  readonly #unknown: number[];
  /** Nameless columns just after the flag's, over which its name may have been merged. */
  readonly #besideFlag: number[];

  constructor(sheet: Sheet, mapping: Mapping, scoresInBand: boolean) {
    this.bands = byValue(mapping.bands);
    this.#sheet = sheet;
    this.#yesNo = byValue(mapping.yesNo);
    this.#scoresInBand = scoresInBand;
    const { rest, fields, names } = sheet.columns;
    const explained = [...fields.complianceTags, ...fields.severityBand];
    const unknown = rest.filter((index: number): boolean => !explained.includes(index));
    this.#unknown = mapping.columns?.complianceTags === undefined ? unknown : [];
    this.#besideFlag = unknown.filter(
      (index: number): boolean => names[index] === `column ${index + 1}` && fields.outOfService.includes(index - 1),
    );
  }

  read(row: Row): Severity {
    const sheet = this.#sheet;
    let score = sheet.cell(row, "severityScore");
    let band = sheet.cell(row, "severityBand");
    if (this.#scoresInBand && /^[\d-]/.test(textOf(band))) [score, band] = [band, undefined];
    const hasScore = !isNothing(score);
    const bandSaysOos = saysOos(band);
    const isStated = this.bands.size > 0 && this.bands.has(valueKey(band));
    const hasBand = isStated || (!bandSaysOos && (!isNothing(band) || (this.bands.has("*") && !hasScore)));
    const flags = [
      bandSaysOos,
      ...sheet.cells(row, "outOfService").map((cell: Cell): boolean => readYesNo(cell, this.#yesNo)),
      ...sheet.cells(row, "complianceTags").map((cell: Cell): boolean => tagsSayOos(cell, this.#yesNo)),
    ];
    if (!flags.includes(true)) this.#refuseStraySign(row);
    return {
      // No score has thousands, so either mark is a decimal one.
      severityScore: hasScore ? readNumber("severityScore", score, textOf(score).includes(",") ? "," : ".") : undefined,
      severityBand: hasBand ? readBand(band, this.bands) : undefined,
      outOfService: flags.includes(true) || undefined,
    };
  }

  /** It is not simply believed: a status may only mean "in the shop", and an OOS order can never be lowered. */
  #refuseStraySign(row: Row): void {
    for (const index of this.#unknown) {
      const text = textOf(row.cells[index]);
      const sign = this.#besideFlag.includes(index) && saysYes(text) ? text : STRAY_OOS.exec(text)?.[0];
      if (sign === undefined) continue;
      if (this.#sheet.cells(row, "outOfService").some(isFilled)) return;
      const cure =
        "give the row a yes or no under outOfService, or set the mapping's columns.complianceTags to that column, or to null if it means nothing";
      const message = `${JSON.stringify(this.#sheet.columns.names[index])} holds ${sign}: ${cure}`;
      throw new ValidationError(message, { field: "outOfService" });
    }
  }
}
