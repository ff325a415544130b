import {
  type Demands,
  invalid,
  LIMITS,
  LimitError,
  type MechanicTerms,
  matcherFor,
  type Shift,
  ValidationError,
} from "@bayline/core";
import type { Planned, Timed } from "./arrivals.ts";
import type { Reserve } from "./options.ts";

/** The one site, where no order names any. */
const ONLY_SITE = "the shop";
const MOST_NAMED = 10;

/** The sites that orders name, each as it is first spelt. */
export function sitesOf(arrivals: readonly Planned[]): string[] {
  const sites = new Map<string, string>();
  for (const { report } of arrivals) {
    for (const [index, key] of report.siteKeys.entries())
      if (!sites.has(key)) sites.set(key, report.sites[index] as string);
  }
  return sites.size === 0 ? [ONLY_SITE] : [...sites.values()];
}

export function checkSize(mechanics: number): void {
  if (mechanics <= LIMITS.mechanics) return;
  const message = `that makes ${mechanics} mechanics, and a roster holds ${LIMITS.mechanics}: use fewer, or fewer sites`;
  throw new LimitError(message, { field: "mechanics" });
}

/** `count` mechanics at each site, the first of them reserved. */
export function evenStaff(sites: readonly string[], count: number, reserve: Reserve): MechanicTerms[] {
  checkSize(sites.length * count);
  const reserved = reserve.flatMap(({ bands, mechanics }) => new Array(mechanics).fill(bands));
  if (reserved.length > count) {
    const problem = `takes ${reserved.length} mechanics, and each site has ${count}: reserve fewer, or add mechanics`;
    throw invalid("reserve", problem);
  }
  return sites.flatMap((site, place) =>
    Array.from({ length: count }, (_, index) => {
      const name = `m-${String(place * count + index + 1).padStart(4, "0")}`;
      return { name, site, skills: [], bands: reserved[index] ?? [], capacity: 1, shifts: [] };
    }),
  );
}

export function demandsOfReport({ sites, skills, severityBand }: Timed): Demands {
  return { sites, skills, band: severityBand };
}

/** One report of each kind. */
export function kindsOf(arrivals: readonly Planned[]): Timed[] {
  return [...new Map(arrivals.map(({ report }) => [report.kind, report])).values()];
}

/** The refusal of a replay that could never end. */
export function nobodyCanTake(orders: readonly (Demands & { orderId: string })[], scenario: string): ValidationError {
  const named = orders.slice(0, MOST_NAMED).map(({ orderId, band, sites, skills }) => {
    const needs = skills.length > 0 ? `, needs ${skills.join(" and ")}` : "";
    return `${JSON.stringify(orderId)} (${band}, at ${sites.join(" or ") || "any site"}${needs})`;
  });
  const more = orders.length > MOST_NAMED ? ` and ${orders.length - MOST_NAMED} more` : "";
  const count = orders.length === 1 ? "1 order" : `${orders.length} orders`;
  const cure = "Add a mechanic with the site, skills and band, or reserve fewer";
  return new ValidationError(
    `under "${scenario}", nobody could ever take ${count}: ${named.join(", ")}${more}. ${cure}`,
    {
      field: "roster",
    },
  );
}

export function requireTakers(arrivals: readonly Planned[], staff: readonly MechanicTerms[], scenario: string): void {
  const takersOf = matcherFor(staff);
  const lacking = kindsOf(arrivals).filter((report) => takersOf(demandsOfReport(report)).length === 0);
  const kinds = new Set(lacking.map(({ kind }) => kind));
  const stranded = arrivals
    .filter(({ report }) => kinds.has(report.kind))
    .map(({ report }) => ({ ...demandsOfReport(report), orderId: report.orderId }));
  if (stranded.length > 0) throw nobodyCanTake(stranded, scenario);
}

/** A mechanic's own shifts, or with none the one that is `usual`. */
export function shiftsWorkedBy({ shifts }: MechanicTerms, usual: Shift): Shift[] {
  return shifts.length > 0 ? shifts : [usual];
}
