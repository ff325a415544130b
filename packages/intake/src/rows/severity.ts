import type { Band, OrderInput } from "@bayline/core";
import type { Mapping } from "../columns/mapping.ts";
import type { Sheet } from "../columns/sheet.ts";
import { type Cell, type Row, textOf } from "../formats/table.ts";
import { readYesNo, saysOos, tagsSayOos } from "../values/flags.ts";
import { readScore } from "../values/numbers.ts";
import { byValue, isNothing, readBand, valueKey } from "../values/values.ts";
import { OosSigns } from "./oos-signs.ts";
import type { UnreadableCells } from "./unreadable.ts";

type Severity = Pick<OrderInput, "severityScore" | "severityBand" | "outOfService"> & { byWildcard: boolean };

/** Reads a row's score, its band, and every sign that it is out of service. */
export class SeverityReader {
  readonly bands: Map<string, Band>;
  readonly #sheet: Sheet;
  readonly #yesNo: Map<string, boolean>;
  readonly #scoresInBand: boolean;
  readonly #signs: OosSigns;

  constructor(sheet: Sheet, mapping: Mapping, scoresInBand: boolean) {
    this.bands = byValue(mapping.bands);
    this.#sheet = sheet;
    this.#yesNo = byValue(mapping.yesNo);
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
    const hasBand = isStated || (!bandSaysOos && (!isNothing(band) || (this.bands.has("*") && !hasScore)));
    const flagsIn = (field: "outOfService" | "complianceTags", read: typeof readYesNo): (boolean | undefined)[] =>
      sheet.cells(row, field).map((cell) => unreadable.attempt("outOfService", cell, () => read(cell, this.#yesNo)));
    const flags = [bandSaysOos, ...flagsIn("outOfService", readYesNo), ...flagsIn("complianceTags", tagsSayOos)];
    if (!flags.includes(true)) unreadable.attempt("outOfService", "", () => this.#signs.check(row));
    const bandOf = (cell: Cell): Band => readBand(cell, this.bands);
    return {
      severityScore: hasScore ? unreadable.attempt("severityScore", score, readScore) : undefined,
      severityBand: hasBand ? unreadable.attempt("severityBand", band, bandOf) : undefined,
      outOfService: flags.includes(true) || undefined,
      byWildcard: hasBand && !isStated && this.bands.has("*"),
    };
  }
}
