// Turns the text of `simulate`'s flags into the library's options.
import { readFile } from "node:fs/promises";
import { type Band, DEFAULT_POLICY, MAX_DURATION, messageOf, type PolicyChange } from "@bayline/core";
import type { Reserve } from "@bayline/simulate";
import { readDuration } from "./times.ts";
import { badValue, number, readSwitch, word } from "./values.ts";

const SETTINGS = new Map(
  Object.keys(DEFAULT_POLICY)
    .filter((field) => field.endsWith("Ms") && field !== "retentionMs")
    .map((field) => [kebab(field), field]),
);

function kebab(name: string): string {
  return word(name.replace(/Ms\s*$/, "").replace(/(?<=[a-z])(?=[A-Z])/g, "-"));
}

/** "minor=1" or "major+minor=2". */
export function readReserve(text: string): Reserve[number] {
  const [bands = "", mechanics] = text.split("=");
  if (mechanics === undefined) throw badValue("reserve", text, "can't be read: write it as minor=1, or major+minor=2");
  return { bands: bands.split("+").map(word) as Band[], mechanics: number(mechanics) };
}

export interface Changes {
  policy: PolicyChange;
  mechanics?: number;
  reserve?: Reserve;
  add?: string[];
  remove?: string[];
}

async function readPolicyFile(field: string, path: string): Promise<PolicyChange> {
  try {
    return JSON.parse(new TextDecoder().decode(await readFile(path)));
  } catch (error) {
    const cure = "give settings such as minor-rises-after=3d, or a JSON file";
    throw badValue(field, path, `can't be read: ${cure} (${messageOf(error)})`);
  }
}

/** "minor-rises-after=3d,major-sla=2d", or the name of a policy's JSON file. A comparison may change the staff too. */
export async function readChanges(field: "policy" | "compare", text: string): Promise<Changes> {
  if (!text.includes("=")) return { policy: await readPolicyFile(field, text) };
  const changes: Changes = { policy: {} };
  const staffing = field === "compare" ? ["mechanics", "reserve-BAND", "add-mechanic", "remove-mechanic"] : [];
  const known = [...SETTINGS.keys(), "finish-visits", ...staffing].join(", ");
  // A site may have a comma in its name, as "Reno, NV" has.
  for (const pair of text.split(/,(?=[^,=]*=)/)) {
    const [typed = "", value = ""] = pair.split(/=(.*)/s);
    const name = kebab(typed);
    const setting = SETTINGS.get(name);
    if (setting) {
      Object.assign(changes.policy, { [setting]: word(value) === "never" ? MAX_DURATION : readDuration(field, value) });
    } else if (name === "finish-visits") changes.policy.finishVisits = readSwitch(field, value);
    else if (field === "compare" && name === "mechanics") changes.mechanics = number(value);
    else if (field === "compare" && name === "add-mechanic") changes.add = [...(changes.add ?? []), value];
    else if (field === "compare" && name === "remove-mechanic") changes.remove = [...(changes.remove ?? []), value];
    else if (field === "compare" && name.startsWith("reserve-")) {
      changes.reserve = [...(changes.reserve ?? []), readReserve(`${name.replace("reserve-", "")}=${value}`)];
    } else throw badValue(field, pair, `can't be read: the settings are ${known}`);
  }
  return changes;
}
