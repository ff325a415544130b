// A refusal as the board says it: with its own labels for fields, and its own cures.
import {
  type CellSetting,
  capital,
  labelOf,
  type Medium,
  type NameOf,
  REFUSALS,
  type Refusal,
  refusalInWords,
} from "@bayline/core";
import { ROLES } from "../words.ts";

const CELL_CURES: Record<CellSetting, string> = {
  bands: "correct it in the file",
  yesNo: "correct it in the file",
  statuses: "correct it in the file",
  hardDeadlines: "correct it in the file, or choose another column under “Change an answer”",
  encoding: "type it again, and save the file as Excel or as CSV UTF-8",
  numberMarks: "correct it in the file",
  repeatedHour: "say which is meant under “Change an answer”",
};

const CURES: Medium["cures"] = {
  noSuchOrder: () => "check the number, or search for its vehicle",
  cancelsWorseReport: () => "read its reports, and tick this to cancel them all",
  retentionWouldDelete: () => "download a backup first, and tick this to go on",
  idUsedTwice: () => "give each defect a number of its own",
  unexplainedCell: ({ setting }) => CELL_CURES[setting],
  signOfOos: ({ isWord }) =>
    `give the row a yes or no in a column named OOS, or under “Change an answer” choose that column for “${labelOf(isWord ? "complianceTags" : "outOfService")}”`,
  noSuchColumn: () => "give it that name again, or try without your earlier answers",
  tooManyAnswers: () => "check that the right columns are chosen",
  growsTooLarge: () => "shorten its text",
  strangerWithoutSite: () => "check the name, or add the mechanic",
  roleTooLow: ({ least }) => `it needs the “${ROLES[least as keyof typeof ROLES].name}” role`,
  adminWithSites: () => `choose no site, or the “${ROLES.shop.name}” role`,
};

/** Undefined for a refusal that this page has not met, since the server has been upgraded under it. */
export function refusalOnBoard(refusal: Refusal | undefined, label: NameOf = labelOf): string | undefined {
  if (refusal === undefined || !REFUSALS.has(refusal.name)) return undefined;
  // A label that leads its sentence needs no quotes, and a quoted value may follow it.
  const nameOf: NameOf = ["invalid", "unexplainedCell"].includes(refusal.name) ? label : (field) => `“${label(field)}”`;
  const medium: Medium = {
    nameOf: refusal.name === "noSuchColumn" ? () => "an earlier answer" : nameOf,
    cures: CURES,
    hasOnlyOwnCures: true,
  };
  const sentence = `${refusalInWords(refusal, medium)}.`;
  // A name such as "m-1" is kept as it was given.
  const { caller, mechanic } = refusal.facts;
  return [caller, mechanic].some((name) => sentence.startsWith(`${name} `)) ? sentence : capital(sentence);
}
