import type { OrderInput } from "@bayline/core";
import { distance } from "fastest-levenshtein";

/** What a column is matched by: its letters and digits, in lower case. "Unit #" is "unit no". */
export function columnKey(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/#\s*$/, "no")
    .replace(/[^\p{L}\p{N}]/gu, "");
}

const ID = "(?:id|no|nr|num|nbr|number)";
const WHEN = "(?:at|on|date|time|datetime|timestamp)";
const OPENED = "(?:reported|report|opened|open|created|submitted|enqueued)";
const ENTERED = "(?:entered|received|requested|logged)";
const NEW_BAND = "(?:new|revised|updated|to)(?:severity|band|severityband)";
const ESTIMATE = "(?:est|estimated?)(?:labou?r|duration|time)?";
const CLOSED = "(?:closed|completed|finished|resolved|repaired|done|cancell?ed)";
const OOS = "(?:oos|outofserv(?:ice)?|outofsr?vc)";

/** The fields, and their columns' usual names, surest first. A surer name wins, and the other column goes to `data`. */
const NAMES = {
  orderId: ["orderid", `(?:workorder|repairorder|wo|ro)${ID}?|order${ID}`, `(?:ticket|job)${ID}|ticket`, "order", "id"],
  vehicle: [
    "vehicle",
    "vehiclevin",
    `vin${ID}?|(?:vehicle|unit|asset|truck|equipment|bus)${ID}|fleet(?:no|number)`,
    "unit|asset|truck",
  ],
  severityScore: ["severityscore", "(?:severity)?score(?:[01]100)?|severity[01]100"],
  severityBand: [
    "severityband",
    "band",
    "severity",
    "(?:defect|fault|issue|repair)?severity(?:level|rating|class|code)?",
    "priority",
    NEW_BAND,
  ],
  outOfService: [
    `(?:is|dot|vehicle|unit|placed)?${OOS}(?:flag|yn|yesno|status|criteria|defect|violation|indicator|ind)?`,
  ],
  complianceTags: ["compliance(?:tags?|flags?|codes?)|tags?"],
  reportedAt: [
    "reportedat",
    "enqueuedat",
    `(?:reported|report)${WHEN}?|(?:date|time)reported`,
    `${OPENED}${WHEN}|opened|created|(?:date|time)${OPENED}`,
    "date|timestamp",
    `(?:workorder|order|wo|ro)date|date(?:in|id|key|time)|entered|${ENTERED}${WHEN}|date${ENTERED}`,
  ],
  slaDeadline: ["sladeadline", `sladue${WHEN}?|deadline|due(?:${WHEN}|by)?|datedue`],
  hardDeadline: ["harddeadline", "isharddeadline|deadlineishard|mustbedonebythen"],
  notBefore: ["notbefore", "earlieststart|delayuntil"],
  sites: ["sites", "site", `(?:site|shop|depot|garage)(?:s|name|code|${ID})?`, "location(?:s|name)?|facility|terminal"],
  skills: ["skills", "skill|requiredskills?|skills?required"],
  defectKey: ["defectkey"],
  summary: ["summary", "description", "defectdescription", "complaint", "defect", "problem", "issue"],
  estimatedMinutes: ["estimatedminutes", `${ESTIMATE}(?:minutes|mins?|hours|hrs)`],
  data: ["data"],
  status: ["(?:workorder|repairorder|order|wo|ro|job|repair|ticket)(?:status|state)", "status", "state"],
  closedAt: ["closedat", `(?:wo|ro|actual)?(?:${CLOSED}|close|completion)(?:${WHEN}|dt)?|(?:date|time)${CLOSED}`],
  closedBy: ["closedby", `${CLOSED}by`],
} satisfies Record<keyof OrderInput | "complianceTags" | "status" | "closedAt" | "closedBy", string[]>;

export type Field = keyof typeof NAMES;
export const FIELDS = Object.keys(NAMES) as Field[];

export function byField<Value>(of: (field: Field) => Value): Record<Field, Value> {
  return Object.fromEntries(FIELDS.map((field) => [field, of(field)])) as Record<Field, Value>;
}

const PATTERNS = byField((field) => NAMES[field].map((name) => new RegExp(`^(?:${name})$`)));

/** How sure it is that a column holds a field, 0 being surest; -1 where nothing suggests it. */
export function rankOf(field: Field, column: string): number {
  const key = columnKey(column.replace(/ \(\d+\)$/, ""));
  const rank = PATTERNS[field].findIndex((pattern) => pattern.test(key));
  if (rank >= 0) return rank;
  // A slip of the keys must not hide a truck that may not drive.
  // "Out of service: No" is two letters away too, and a tick under it means the opposite.
  if (field === "outOfService") return isNear(key, "outofservice") && !/^no|no$/.test(key) ? 0 : -1;
  return field === "complianceTags" && isNear(key, "compliancetags") ? 0 : -1;
}

export function isNear(key: string, to: string): boolean {
  return Math.abs(key.length - to.length) <= 2 && distance(key, to) <= 2;
}

/** The fields that say where an order stands. Their names, such as "Closed", are as often values. */
export const STATUS_FIELDS: readonly Field[] = ["status", "closedAt", "closedBy"];

/** Whether a cell's text marks its row as a header. */
export function isKnownName(column: string): boolean {
  return FIELDS.some((field) => !STATUS_FIELDS.includes(field) && rankOf(field, column) >= 0);
}

export function holdsNewBand(column: string): boolean {
  return new RegExp(`^${NEW_BAND}$`).test(columnKey(column));
}

/** Words that speak of a deadline, though not of a vehicle's next or last service, or of what has happened. */
export function hintsAtDeadline(column: string): boolean {
  const words = column.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
  const hint =
    /(?<![a-z])(?:due|sla|eta)(?![a-z])|duedate|deadline(?!d)|targ|promis|expected|(?:need|needed|required?|complete|finish|fix|ready).?(?:by|date)/;
  return hint.test(words) && !/next|last|prev|start|^act(?:ual|[^a-z]|fin)|actual/.test(words);
}

/** A bare "Finish date" may be when the work is due, or when it was done. */
export function isDueOrDone(column: string): boolean {
  return /^(?:wo|ro|job|work|repair)?(?:complete|finish|fix|ready)date$/.test(columnKey(column));
}

export function hintsAtStatus(column: string): boolean {
  return /stat(?:us|e|$)|stage|disposition/.test(columnKey(column));
}

export function hintsAtClosing(column: string): boolean {
  const key = columnKey(column);
  return (
    /clos|complet|finish|(?:back|return(?:ed)?)(?:in|to)service/.test(key) && !/last|prev|next|est|plan|sched/.test(key)
  );
}

export function holdsHours(column: string): boolean {
  return /hours|hrs/.test(columnKey(column));
}
