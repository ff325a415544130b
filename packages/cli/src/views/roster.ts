import { counted, describeShifts, type Mechanic, type MechanicTerms, type Order } from "@bayline/core";
import type { RosterImport } from "@bayline/floor";
import { say } from "../terminal/output.ts";
import { printTable } from "../terminal/table.ts";
import { figure } from "../terminal/text.ts";
import { formatTime } from "../times.ts";
import { describeOrder, describeState } from "./order.ts";

const MOST_NAMED = 10;

function describeJob({ orderId, severityBand, startedAt, startOverdue }: Order): string {
  return `${orderId} (${severityBand}${startedAt === null ? "" : ", started"}${startOverdue ? ", NOT STARTED" : ""})`;
}

function dutyEnds({ onUntil, offUntil }: Mechanic): string | null {
  const until = onUntil ?? offUntil;
  return until && formatTime(until);
}

/** What follows "m-12 is". */
export function describeDuty(mechanic: Mechanic): string {
  const until = dutyEnds(mechanic);
  return `${mechanic.onDuty ? "on" : "off"} duty${until ? ` until ${until}` : ""}`;
}

export function describeEntry(mechanic: Mechanic): string {
  const { name, site, skills, bands, shifts, onDuty } = mechanic;
  const hours = describeShifts(shifts);
  const terms = [
    `${name} ${hours ? `works ${hours}` : `is ${onDuty ? "on" : "off"} duty`} at ${site}`,
    skills.length > 0 ? `with the skills ${skills.join(", ")}` : "with no special skills",
    bands.length > 0 && `for ${bands.join(" and ")} work only`,
    hours && `and is ${describeDuty(mechanic)}`,
  ];
  return `${terms.filter(Boolean).join(", ")}.`;
}

export function printMechanics(mechanics: Mechanic[]): void {
  printTable(mechanics, [
    { title: "MECHANIC", value: ({ name }) => name },
    { title: "SITE", value: ({ site }) => site, shrinksTo: 10 },
    { title: "DUTY", value: ({ onDuty }) => (onDuty ? "on" : "off") },
    { title: "UNTIL", value: dutyEnds },
    { title: "JOBS", value: ({ jobs }) => jobs.map(describeJob).join(", "), shrinksTo: 24 },
    { title: "SKILLS", value: ({ skills }) => skills.join(", "), shrinksTo: 10 },
    { title: "ONLY", value: ({ bands }) => bands.join(", ") },
    { title: "SHIFT", value: ({ shifts }) => describeShifts(shifts), shrinksTo: 19, optional: true },
    { title: "HOLDS", value: ({ capacity }) => (capacity > 1 ? capacity : null), optional: true },
    { title: "MINUTES", value: ({ minutesWorked }) => Math.round(minutesWorked), optional: true },
  ]);
}

export function printJobChanges({ released, kept = [] }: { released: Order[]; kept?: Order[] }): void {
  for (const order of released) say(`${describeOrder(order)} went back to its old place.`);
  for (const order of kept) say(`${describeOrder(order)} stays ${describeState(order)}.`);
}

export function printImport(result: RosterImport, given: readonly MechanicTerms[]): void {
  const { added, corrected, unchanged, notGiven } = result;
  say(
    `Added ${counted(added.length, "mechanic")}, corrected ${figure(corrected.length)}, and left ${figure(unchanged.length)} as they were.`,
  );
  const zones = new Set(given.flatMap(({ shifts }) => shifts[0]?.timezone ?? []));
  if (zones.size > 0) say(`Shifts follow the clocks of ${[...zones].join(", ")}.`);
  printJobChanges(result);
  const more = notGiven.length > MOST_NAMED ? ` and ${figure(notGiven.length - MOST_NAMED)} more` : "";
  if (notGiven.length > 0)
    say(`Not in the file, and still on the roster: ${notGiven.slice(0, MOST_NAMED).join(", ")}${more}.`);
}
