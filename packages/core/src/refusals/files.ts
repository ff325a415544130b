// Refusals of a file or one of its cells, where the cure is a mapping's, which a person at the board has never met.
import { declared } from "./declare.ts";

/** By the key of the mapping that would explain a cell. */
const CELL_CURES = {
  bands: `correct it, or list it in the mapping's "bands"`,
  yesNo: `correct it, or list it in the mapping's "yesNo"`,
  statuses: `say what it means in the mapping's "statuses"`,
  hardDeadlines: `correct it, or give the column and its hard values in the mapping's "hardDeadlines"`,
  encoding: `type it again and save the file as UTF-8, or set the mapping's "encoding"`,
  numberMarks: `correct it, or set the mapping's "numberMarks" to "drop" or "keep"`,
  repeatedHour: `add its offset, or set the mapping's "repeatedHour" to "earlier" or "later"`,
};
export type CellSetting = keyof typeof CELL_CURES;

export const FILE_REFUSALS = {
  unexplainedCell: declared<{ field: string; problem: string; setting: CellSetting }>({
    code: "VALIDATION",
    field: ({ field }) => field,
    says: ({ field, problem }, nameOf) => `${nameOf(field)} ${problem}`,
    cure: (_, { setting }) => CELL_CURES[setting],
  }),
  /** `isWord`: the cell's own text is the sign, and not its column's name. */
  signOfOos: declared<{ column: string; text: string; isWord: boolean }>({
    code: "VALIDATION",
    field: "outOfService",
    says: ({ column, text }) => `${JSON.stringify(column)} holds ${text}`,
    cure: (_, { isWord }) =>
      `give the row a yes or no under outOfService, or ${
        isWord
          ? "set the mapping's columns.complianceTags to that column, or to null if it means nothing"
          : "name the flag's columns in the mapping's columns.outOfService"
      }`,
  }),
  noSuchColumn: declared<{ setting: string; wanted: string; columns: string }>({
    code: "VALIDATION",
    field: ({ setting }) => `mapping.${setting}`,
    says: ({ setting, wanted, columns }, nameOf) =>
      `${nameOf(`mapping.${setting}`)} names the column "${wanted}", but the file's columns are ${columns}`,
  }),
  tooManyAnswers: declared<{ kibibytes: number }>({
    code: "LIMIT",
    field: "mapping",
    says: ({ kibibytes }) => `what is said of this file's values is over ${kibibytes} KiB`,
    cure: () => `use "*" in the mapping for the values that mean the same`,
  }),
};
