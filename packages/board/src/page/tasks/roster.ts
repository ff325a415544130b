import { type Mechanic, nameKey, type RosterChange, type Shift } from "@bayline/core";
import type { Shop } from "../context.ts";
import { hasCode, Problem, pathTo, type Query } from "../data/api.ts";
import type { Attempt } from "../data/attempt.ts";
import type { MakeLink } from "../parts/sign-in-link.tsx";
import { BROWSER_ZONE, dutyOf } from "../words.ts";
import { BAND_CHOICES, likeliestSite, SKILLS } from "./details.ts";
import { changesIn, type Field, initialTexts, type Values } from "./fields.ts";
import { ANY_REASON, NO_CHANGE, type Task } from "./task.ts";

function releasedIn({ released }: RosterChange): string {
  const back = released.map((job) => job.vehicle).join(", ");
  return back && ` Back in the queue: ${back}.`;
}

function outcomeOf(change: RosterChange, now: number): string {
  return `${change.mechanic.name}: ${dutyOf(change.mechanic, now)}.${releasedIn(change)}`;
}

export function dutyTask({ name, onDuty, shift }: Mechanic, now: number): Task {
  const duty = onDuty ? "off" : "on";
  async function send(attempt: Attempt, values: Values): Promise<string> {
    return outcomeOf(await attempt.post(pathTo("mechanics", name, duty), values), now);
  }
  const task: Task = { verb: `Put ${duty} duty`, title: `Put ${duty} duty: ${name}`, send };
  if (!onDuty && shift === null) return task;
  const blank =
    shift === null
      ? "until put on duty again"
      : onDuty
        ? "until their next shift"
        : "their shift, or 4 hours of overtime";
  const fields: Field[] = [
    { name: "until", label: "Until", type: "datetime-local", optional: true, hint: `Blank: ${blank}.` },
  ];
  const about =
    "Unstarted work and any critical go back to their old places. Started work may be given to a colleague.";
  return onDuty ? { ...task, about, fields: [...fields, ANY_REASON] } : { ...task, fields };
}

/** For someone who is off duty, as at a sick call before their shift. None of these puts them on duty out of hours. */
export function timeOffTasks({ name, onDuty, shift, hasTimeOff, offUntil }: Mechanic, now: number): Task[] {
  if (onDuty) return [];
  const path = pathTo("mechanics", name, "off");
  const verb = hasTimeOff ? "Change time off" : "Time off";
  const until: Field = { name: "until", label: "Until", type: "datetime-local" };
  const set: Task = {
    verb,
    title: `${verb}: ${name}`,
    confirm: "Save",
    fields: [
      shift === null || hasTimeOff
        ? { ...until, initial: offUntil }
        : { ...until, optional: true, hint: "Blank: they miss their next shift." },
      ANY_REASON,
    ],
    send: async (attempt, values) => outcomeOf(await attempt.post(path, values), now),
  };
  const end: Task = {
    verb: "End time off",
    title: `End time off: ${name}`,
    send: async (attempt) => outcomeOf(await attempt.call("DELETE", path), now),
  };
  return hasTimeOff ? [set, end] : [set];
}

/** What the API calls a part of one of the shifts, so that its error lands beside the right box. */
function shiftField(index: number, part: "hours" | "days"): string {
  return `shifts.${index}.${part}`;
}

/** A pair of boxes for each shift, and an empty pair for one more. */
function shiftFields(shifts: Shift[] = []): Field[] {
  const pairs = Array.from({ length: Math.max(2, shifts.length + 1) }, (_, index): Field[] => {
    const label = index === 0 ? "Shift" : `Shift ${index + 1}`;
    const shared = { optional: true, rare: index > 0 && index >= shifts.length };
    const about =
      index === 0
        ? "With no hours or days, you put them on and off duty yourself."
        : "For other days, or a split shift.";
    return [
      {
        ...shared,
        name: shiftField(index, "hours"),
        label: `${label} hours`,
        initial: shifts[index]?.hours,
        hint: `Such as 06:00-14:30. ${about}`,
      },
      {
        ...shared,
        name: shiftField(index, "days"),
        label: `${label} days`,
        initial: shifts[index]?.days,
        hint: "Such as mon-fri, or mon,wed,sat. Blank: every day.",
      },
    ];
  });
  return [
    ...pairs.flat(),
    {
      name: "timezone",
      label: "Time zone of the shift",
      rare: true,
      initial: shifts[0]?.timezone ?? BROWSER_ZONE,
      suggestions: Intl.supportedValuesOf("timeZone"),
    },
  ];
}

function entryFields(shop: Shop, mechanic?: Mechanic): Field[] {
  const rare = { optional: true, rare: true };
  return [
    {
      name: "site",
      label: "Site",
      initial: mechanic?.site ?? likeliestSite(shop),
      suggestions: shop.snapshot.background.sites,
    },
    { ...SKILLS, initial: mechanic?.skills },
    ...shiftFields(mechanic?.shifts),
    {
      ...rare,
      name: "bands",
      label: "Kept for",
      type: "checkboxes",
      choices: BAND_CHOICES,
      initial: mechanic?.bands,
      hint: "None ticked: any work.",
    },
    {
      ...rare,
      name: "capacity",
      label: "Jobs at once",
      type: "number",
      initial: mechanic?.capacity,
      hint: "Blank: 1.",
    },
  ];
}

/** Empty pairs of boxes are not sent, so the server's first shift may be the form's second. `places` has each one's pair. */
function renumbered(error: unknown, places: number[]): unknown {
  if (!hasCode(error, "VALIDATION") || !error.about.field?.startsWith("shifts.")) return error;
  const { about, message } = error;
  const field = about.field?.replace(/\d+/, (sent) => String(places[Number(sent)]));
  const refusal = about.refusal && { ...about.refusal, facts: { ...about.refusal.facts, field } };
  return new Problem(message, { ...about, field, refusal });
}

async function putEntry(attempt: Attempt, name: string, values: Values): Promise<RosterChange> {
  const { site, skills, bands, capacity, timezone } = values;
  const pairs = Object.keys(values)
    .filter((field) => field.endsWith(".hours"))
    .map((_, index) => ({
      hours: values[shiftField(index, "hours")],
      days: values[shiftField(index, "days")],
      timezone,
    }));
  const places = pairs.flatMap(({ hours, days }, place) => (hours || days ? place : []));
  const body = { site, skills, bands, capacity, shifts: places.map((place) => pairs[place]) };
  try {
    return await attempt.call("PUT", pathTo("mechanics", name), { body });
  } catch (error) {
    throw renumbered(error, places);
  }
}

function intent({ site }: Values): Query {
  return { site: site as string };
}

async function findOnRoster(attempt: Attempt, name: string): Promise<Mechanic | undefined> {
  const { mechanics } = await attempt.get<{ mechanics: Mechanic[] }>("mechanics");
  return mechanics.find((mechanic) => nameKey(mechanic.name) === nameKey(name));
}

export function addMechanicTask(shop: Shop): Task {
  let checked: unknown;
  async function send(attempt: Attempt, { name, ...entry }: Values): Promise<string> {
    // The server would overwrite a mechanic of this name. Check only once, since a retry may find the one that we added.
    if (checked !== name) {
      const known = await findOnRoster(attempt, name as string);
      if (known) throw new Problem(`The roster already has ${known.name}, at ${known.site}.`, { field: "name" });
      checked = name;
    }
    const { mechanic } = await putEntry(attempt, name as string, entry);
    return `${name} is on the roster at ${mechanic.site}. ${dutyOf(mechanic, shop.snapshot.now)}.`;
  }
  const fields = [{ name: "name", label: "Name" }, ...entryFields(shop)];
  return { verb: "Add a mechanic", confirm: "Add", title: "Add a mechanic", fields, intent, send };
}

function readAlike(one: Field[], other: Field[]): boolean {
  const filled = (fields: Field[]): string => JSON.stringify(fields.map(initialTexts).filter(([text]) => text));
  return filled(one) === filled(other);
}

export function editMechanicTask(mechanic: Mechanic, shop: Shop): Task {
  const { name } = mechanic;
  const fields = entryFields(shop, mechanic);
  async function send(attempt: Attempt, entry: Values): Promise<string> {
    if (Object.keys(changesIn(entry, fields)).length === 0) return NO_CHANGE;
    // The server would overwrite a colleague's edit. So the entry must be as it was, or as an earlier try of ours left it.
    const current = await findOnRoster(attempt, name);
    if (current === undefined) throw new Problem(`The roster here no longer has ${name}.`);
    const typed = fields.map((field) => ({ ...field, initial: entry[field.name] }));
    if (![fields, typed].some((known) => readAlike(known, entryFields(shop, current)))) {
      throw new Problem(`The entry for ${name} has changed since you saw it. Go back, and edit it as it is now.`);
    }
    return `Saved ${name}.${releasedIn(await putEntry(attempt, name, entry))}`;
  }
  return { verb: "Edit", confirm: "Save", title: `Edit ${name}`, fields, intent, send };
}

export function removeMechanicTask({ name }: Mechanic): Task {
  async function send(attempt: Attempt): Promise<string> {
    return `${name} is off the roster.${releasedIn(await attempt.call("DELETE", pathTo("mechanics", name)))}`;
  }
  const about = "All their work goes back to its old place, started or not.";
  return { verb: "Remove", title: `Remove ${name}`, about, fields: [], send };
}

export function phoneTask({ name }: Mechanic, makeLink: MakeLink): Task {
  const send = (attempt: Attempt): Promise<string> => makeLink(attempt, pathTo("mechanics", name, "link"), name);
  return { verb: "Sign in a phone", title: `Sign in a phone for ${name}`, send };
}

export function signOutPhonesTask({ name }: Mechanic): Task {
  async function send(attempt: Attempt): Promise<string> {
    await attempt.call("DELETE", pathTo("mechanics", name, "sessions"));
    return `Every phone that a foreman signed in as ${name} is signed out.`;
  }
  const about =
    "For a phone that is lost. Their phones will need new links. If they have a sign-in of their own, it goes on working until an admin revokes it under Sign-ins.";
  return { verb: "Sign out phones", title: `Sign out phones of ${name}`, about, fields: [], send };
}
