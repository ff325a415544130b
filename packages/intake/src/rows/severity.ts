import type { Band, OrderInput } from "@bayline/core";
import type { Mapping } from "../columns/mapping.ts";
import type { Sheet } from "../columns/sheet.ts";
import { type Cell, type Row, textOf } from "../formats/table.ts";
import { isDate } from "../values/dates.ts";
import { findYesNo, saysOos, tagsSayOos } from "../values/flags.ts";
import { readScore } from "../values/numbers.ts";
import { badValue, byValue, isNothing, readBand, valueKey } from "../values/values.ts";
import { OosSigns } from "./oos-signs.ts";
import type { UnreadableCells } from "./unreadable.ts";

type Severity = Pick<OrderInput, "severityScore" | "severityBand" | "outOfService"> & { byWildcard: boolean };

/** Reads the cells of a file's out-of-service columns. It gives undefined for a word that nobody has explained. */
export function flagReader(mapping: Mapping): (cell: Cell) => boolean | undefined {
  const words = byValue(mapping.yesNo);
  // Bayline asks about a column of times, and naming it is the answer that a time means yes.
  const isNamed = Boolean(mapping.columns?.outOfService);
  return (cell) => findYesNo(cell, words) ?? (isNamed && isDate(textOf(cell)) ? findYesNo("yes", words) : undefined);
}

/** Reads a row's score, its band, and every sign that it is out of service. */
export class SeverityReader {
  readonly bands: Map<string, Band>;
  readonly #sheet: Sheet;
  readonly #yesNo: Map<string, boolean>;
  readonly #findFlag: (cell: Cell) => boolean | undefined;
  readonly #scoresInBand: boolean;
  readonly #signs: OosSigns;

  constructor(sheet: Sheet, mapping: Mapping, scoresInBand: boolean) {
    this.bands = byValue(mapping.bands);
    this.#sheet = sheet;
    this.#yesNo = byValue(mapping.yesNo);
    this.#findFlag = flagReader(mapping);
    this.#scoresInBand = scoresInBand;
    this.#signs = new OosSigns(sheet, mapping);
  }

  read(row: Row, unreadable: UnreadableCells): Severity {
    const sheet = this.#sheet;
    let score = sheet.cell(row, "severityScore");
    let band = sheet.cell(row, "severityBand");
    if (this.#scoresInBand && /^[\d-]/.test(textOf(band))) [score, band] = [band, undefined];
    const hasScore = !isNothing(score);
    const bandSaysOos = saysOos(band);
    const isStated = this.bands.size > 0 && this.bands.has(valueKey(band));
    const hasBand = isNothing(band) ? !hasScore && (isStated || this.bands.has("*")) : isStated || !bandSaysOos;
    const flagsIn = (field: "outOfService" | "complianceTags", read: (cell: Cell) => boolean): unknown[] =>
      sheet.cells(row, field).map((cell) => unreadable.attempt("outOfService", cell, read));
    const flags = [
      bandSaysOos,
      ...flagsIn("outOfService", (cell) => this.#readFlag(cell)),
      ...flagsIn("complianceTags", (cell) => tagsSayOos(cell, this.#yesNo)),
    ];
    if (!flags.includes(true)) unreadable.attempt("outOfService", "", () => this.#signs.check(row));
    const bandOf = (cell: Cell): Band => readBand(cell, this.bands);
    return {
      severityScore: hasScore ? unreadable.attempt("severityScore", score, readScore) : undefined,
      severityBand: hasBand ? unreadable.attempt("severityBand", band, bandOf) : undefined,
      outOfService: flags.includes(true) || undefined,
      byWildcard: hasBand && !isStated && this.bands.has("*"),
    };
  }

  #readFlag(cell: Cell): boolean {
    const flag = this.#findFlag(cell);
    if (flag !== undefined) return flag;
    throw badValue("outOfService", cell, "is neither yes nor no", "yesNo");
  }
}
