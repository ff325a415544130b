import { refusal } from "@bayline/core";
import type { Mapping } from "../columns/mapping.ts";
import { asksIfFit, hintsAtOos, isOosHistory } from "../columns/oos-names.ts";
import type { Sheet } from "../columns/sheet.ts";
import { isFilled, type Row, textOf } from "../formats/table.ts";
import { yesOrNo } from "../values/flags.ts";
import { isNothing } from "../values/values.ts";

/** What "out of service" or "OOS" may describe in a note, other than the vehicle. */
const THINGS = "sign|lamp|light|display|message|part";

/** The tag, a status such as "Out of service" or "Grounded", or a flag inside a JSON value. */
const IN_ANY_COLUMN = new RegExp(
  [
    "DOT_OOS_CRITERIA",
    String.raw`^(?:dot.|placed |down\W+)?(?:oos|out.of.service)\b(?! (?:${THINGS})s?\b)`,
    "^(?:grounded|red.?tag(?:ged)?|deadlined|do not (?:drive|operate))[.!]?$",
    '"(?:is_?|dot_?)?(?:oos|out_?of_?service)"(?::(?:true|1|"(?:y|yes|true|1)")|(?=[,\\]]))',
  ].join("|"),
  "i",
);

type IsSign = (text: string) => boolean;

/** What else is a sign under this name. */
function signUnder(name: string): IsSign | undefined {
  if (!hintsAtOos(name) || isOosHistory(name)) return undefined;
  if (/reason/i.test(name)) return (text) => !isNothing(text) && yesOrNo(text) !== false;
  if (/days|hours|total/i.test(name)) return undefined;
  const grounds = !asksIfFit(name);
  return (text) => yesOrNo(text) === grounds;
}

/**
 * Signs of being out of service in the columns that nobody has explained. None is simply believed: a status may only
 * mean "in the shop", and an OOS order can never be lowered.
 */
export class OosSigns {
  readonly #sheet: Sheet;
  readonly #unknown: [index: number, isSign: IsSign | undefined][];
  readonly #readsValues: boolean;

  constructor(sheet: Sheet, mapping: Mapping) {
    this.#sheet = sheet;
    const { rest, fields, names } = sheet.columns;
    const explained = [...fields.complianceTags, ...fields.severityBand];
    const unknown = rest.filter((index) => !explained.includes(index));
    function signIn(index: number): IsSign | undefined {
      if (mapping.columns?.outOfService !== undefined) return undefined;
      // The flag's name may have been merged over the nameless column after it.
      const isFlags = names[index] === `column ${index + 1}` && fields.outOfService.includes(index - 1);
      return signUnder(isFlags ? "OOS" : (names[index] as string));
    }
    this.#readsValues = mapping.columns?.complianceTags === undefined;
    this.#unknown = unknown.map((index) => [index, signIn(index)]);
  }

  /** Throws if the row holds one, and has no yes or no of its own. */
  check(row: Row): void {
    for (const [index, isSign] of this.#unknown) {
      const text = textOf(row.cells[index]);
      const stray = this.#readsValues ? IN_ANY_COLUMN.exec(text)?.[0] : undefined;
      if (stray === undefined && !isSign?.(text)) continue;
      if (this.#sheet.cells(row, "outOfService").some(isFilled)) return;
      const column = this.#sheet.columns.names[index] as string;
      throw refusal("signOfOos", { column, text: stray ?? text.slice(0, 60), isWord: stray !== undefined });
    }
  }
}
