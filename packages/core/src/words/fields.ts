// What the shop calls the fields of an order and of the policy, and how it reads their values.
import { isObject } from "../json.ts";
import type { Policy } from "../policy.ts";
import type { OrderInput } from "../report.ts";
import { capital } from "../text.ts";
import { formatDuration } from "../time.ts";
import type { Times } from "./times.ts";

/** What each field of an order is called: in forms, errors, timelines and a spreadsheet's questions. */
export const LABELS: Record<keyof OrderInput, string> = {
  orderId: "Order number",
  vehicle: "Vehicle",
  summary: "What is wrong",
  severityBand: "Severity",
  severityScore: "Severity score",
  outOfService: "Out of service",
  sites: "Site",
  skills: "Skills",
  estimatedMinutes: "Minutes of work",
  slaDeadline: "Deadline",
  hardDeadline: "Hard deadline",
  reportedAt: "Time reported",
  notBefore: "Not before",
  defectKey: "Defect code",
  data: "Other data",
};

/** What a spreadsheet's row has besides. */
export const ROW_LABELS: Record<string, string> = {
  status: "Status",
  closedAt: "Time closed",
  closedBy: "Closed by",
  complianceTags: "Compliance tags",
};

export const POLICY_LABELS: Record<keyof Policy, string> = {
  minorRisesAfterMs: "A minor joins the major lane after",
  minorEscalatesAfterMs: "A minor is escalated after",
  majorEscalatesAfterMs: "A major is escalated after",
  hardDeadlineLeadMs: "Work goes ahead this long before its hard deadline",
  criticalSlaMs: "A critical is due after",
  majorSlaMs: "A major is due after",
  minorSlaMs: "A minor is due after",
  retentionMs: "A closed order is deleted after",
  finishVisits: "Finish a truck while it is in",
};

const ALL_LABELS = new Map(Object.entries({ ...LABELS, ...ROW_LABELS, ...POLICY_LABELS, state: "Status" }));

export function labelOf(field: string): string {
  return ALL_LABELS.get(field) ?? capital(field);
}

/** Not with commas, which a site's own name may have. */
export function anyOf(sites: readonly string[]): string {
  return sites.join(" or ");
}

/** A caller's own JSON, which is mostly a spreadsheet's other columns. */
export function dataInWords(data: unknown): string {
  const plain = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));
  if (!isObject(data)) return plain(data);
  return Object.entries(data)
    .map(([name, value]) => `${name}: ${plain(value)}`)
    .join(" · ");
}

/** One field's value, as a person reads it. */
export function valueInWords(field: string, value: unknown, times: Times): string {
  if (Array.isArray(value) && value.length > 0) return field === "sites" ? anyOf(value) : value.join(", ");
  if (value === null || value === undefined || Array.isArray(value)) return field === "sites" ? "any site" : "none";
  if (value === "deferred" && field === "state") return "on hold";
  if (typeof value === "number" && field in POLICY_LABELS) return formatDuration(value);
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (["slaDeadline", "reportedAt", "notBefore", "closedAt"].includes(field)) return times.moment(value as string);
  return dataInWords(value);
}

export function changeInWords(field: string, from: unknown, to: unknown, times: Times): string {
  if (field === "data") return `${LABELS.data} changed`;
  return `${labelOf(field)}: ${valueInWords(field, from, times)} → ${valueInWords(field, to, times)}`;
}

export function policyChangesInWords(before: Policy, after: Policy, times: Times): string[] {
  return (Object.keys(POLICY_LABELS) as (keyof Policy)[])
    .filter((name) => before[name] !== after[name])
    .map((name) => changeInWords(name, before[name], after[name], times));
}

/** What a critical was let in without, such as "Minutes of work: about 1.5". */
export function unusedInWords(unused: Record<string, string>): string {
  return Object.entries(unused)
    .map(([field, text]) => `${labelOf(field)}: ${text}`)
    .join(" · ");
}
