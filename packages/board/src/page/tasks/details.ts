// An order's fields, as Add and Edit ask for them.
import { BANDS, type OrderInput } from "@bayline/core";
import type { Shop } from "../context.ts";
import { capital, LABELS } from "../words.ts";
import type { Choice, Field } from "./fields.ts";

export const BAND_CHOICES: Choice[] = BANDS.map((band) => ({ value: band, label: capital(band) }));

export const SKILLS: Field = {
  name: "skills",
  label: LABELS.skills,
  type: "words",
  optional: true,
  hint: "With commas between them.",
};

/** The site that is shown, or the only one that this person has. */
export function likeliestSite({ site, session }: Shop): string | undefined {
  return site || (session.sites?.length === 1 ? session.sites[0] : undefined);
}

/** In the order in which they are asked. It is a record, so that a field added to orders can't be left off the form. */
export function orderFields({ session, snapshot }: Shop): Field[] {
  const rare = { optional: true, rare: true };
  const fields: Record<keyof OrderInput, Omit<Field, "name" | "label"> & { label?: string }> = {
    orderId: { optional: true, hint: "Blank: the board makes one up." },
    vehicle: {},
    summary: { optional: true },
    severityBand: { type: "radio", choices: BAND_CHOICES, optional: true },
    outOfService: { type: "checkbox", hint: "An out-of-service defect is always critical." },
    sites: {
      type: "names",
      optional: true,
      suggestions: snapshot.background.sites,
      hint: `Blank: ${session.sites ? "any of your sites" : "any site"}.`,
    },
    skills: SKILLS,
    estimatedMinutes: { type: "number", optional: true },
    slaDeadline: {
      ...rare,
      type: "datetime-local",
      ticks: "hardDeadline",
      hint: "Blank: as the policy says for its severity.",
    },
    hardDeadline: {
      label: "Must be done by then?",
      rare: true,
      type: "checkbox",
      hint: "It then goes ahead of other routine work as the date nears.",
    },
    reportedAt: { ...rare, type: "datetime-local", hint: "Blank: now. Its wait counts from then." },
    notBefore: {
      ...rare,
      type: "datetime-local",
      hint: "For planned work. Nobody is given it earlier, and its wait counts from then.",
    },
    severityScore: { ...rare, type: "number", hint: "From 0 to 100, in place of a severity." },
    defectKey: { ...rare, hint: "Reports on one vehicle with the same code become one order." },
    data: { ...rare, type: "json", hint: "For other programs, as JSON." },
  };
  return Object.entries(fields).map(([name, field]) => ({ name, label: LABELS[name as keyof OrderInput], ...field }));
}
