// A refusal as the board says it: with its own labels for fields, and its own cures.
import { capital, labelOf, type Medium, type NameOf, REFUSALS, type Refusal, refusalInWords } from "@bayline/core";
import { ROLES } from "../words.ts";

const CURES: Medium["cures"] = {
  noSuchOrder: () => "check the number, or search for its vehicle",
  cancelsWorseReport: () => "read its reports, and tick this to cancel them all",
  retentionWouldDelete: () => "download a backup first, and tick this to go on",
  idUsedTwice: () => "give each defect a number of its own",
  growsTooLarge: () => "shorten its text",
  strangerWithoutSite: () => "check the name, or add the mechanic",
  roleTooLow: ({ least }) => `it needs the “${ROLES[least as keyof typeof ROLES].name}” role`,
  adminWithSites: () => `choose no site, or the “${ROLES.shop.name}” role`,
};

/** Undefined for a refusal that this page has not met, since the server has been upgraded under it. */
export function refusalOnBoard(refusal: Refusal | undefined, label: NameOf = labelOf): string | undefined {
  if (refusal === undefined || !REFUSALS.has(refusal.name)) return undefined;
  // A label that leads its sentence needs no quotes, and a quoted value may follow it.
  const nameOf: NameOf = refusal.name === "invalid" ? label : (field) => `“${label(field)}”`;
  const medium: Medium = { nameOf, cures: CURES, hasOnlyOwnCures: true };
  const sentence = `${refusalInWords(refusal, medium)}.`;
  // A name such as "m-1" is kept as it was given.
  const { caller, mechanic } = refusal.facts;
  return [caller, mechanic].some((name) => sentence.startsWith(`${name} `)) ? sentence : capital(sentence);
}
