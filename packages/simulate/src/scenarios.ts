import {
  DEFAULT_POLICY,
  invalid,
  MAX_DURATION,
  type MechanicTerms,
  type Policy,
  type PolicyChange,
  refusal,
  requireDistinct,
  ValidationError,
} from "@bayline/core";
import type { Planned } from "./arrivals.ts";
import { Crews, sitesOfStaff } from "./crews.ts";
import type { Settings } from "./options.ts";
import type { Run } from "./schema.ts";
import { checkSize, evenStaff, requireTakers, sitesOf } from "./staff.ts";

/** One replay's settings. */
export interface Scenario {
  name: string;
  kind: Run["kind"];
  policy: Policy;
  staff: MechanicTerms[];
  /** The queue is told no bands and no deadlines, so it goes by report time and arrival alone. */
  blind: boolean;
  /** The sites at which it adds or removes a mechanic. */
  resized?: string[];
}

/** Only an escalated major stops a minor going out of turn on a visit, so with no aging, visits would undo the bands. */
const NO_AGING = {
  minorRisesAfterMs: MAX_DURATION,
  minorEscalatesAfterMs: MAX_DURATION,
  majorEscalatesAfterMs: MAX_DURATION,
  finishVisits: false,
};

function changed(policy: Policy, change: PolicyChange): Policy {
  const given = Object.fromEntries(Object.entries(change).filter(([, ms]) => ms !== undefined));
  const after = { ...policy, ...given };
  if (after.minorRisesAfterMs > after.minorEscalatesAfterMs) throw refusal("risesAfterEscalation", {});
  return after;
}

function nameOf({ queuePolicy, policy }: Settings): string {
  if (Object.keys(policy).length > 0) return "chosen policy";
  return queuePolicy ? "queue's policy" : "default policy";
}

/** The roster, or so many at each site. A search for staffing starts from one more than are reserved. */
function staffOf({ roster, mechanics, reserve, staffFor }: Settings, arrivals: readonly Planned[]): MechanicTerms[] {
  if (roster !== undefined) {
    if (mechanics !== undefined || reserve.length > 0) {
      const message =
        "a roster already says who works and who is reserved: change its rows or its bands column, or compare add-mechanic=SITE";
      throw new ValidationError(message, { field: "roster" });
    }
    checkSize(roster.length);
    requireDistinct(roster);
    return roster;
  }
  if (mechanics === undefined && staffFor === undefined) {
    throw new ValidationError("give either a number of mechanics for each site, or a roster", { field: "mechanics" });
  }
  const reserved = reserve.reduce((sum, each) => sum + each.mechanics, 0);
  return evenStaff(sitesOf(arrivals), mechanics ?? reserved + 1, reserve);
}

function alternativeOf(
  { name, policy, mechanics, reserve, add, remove }: Settings["compare"][number],
  chosen: Scenario,
  settings: Settings,
  arrivals: readonly Planned[],
): Scenario {
  const even = { ...settings, mechanics: mechanics ?? settings.mechanics, reserve: reserve ?? settings.reserve };
  if (reserve && even.mechanics === undefined && even.roster === undefined) {
    throw invalid("compare", "changes who is reserved, so it needs mechanics=N too");
  }
  const before = mechanics === undefined && reserve === undefined ? chosen.staff : staffOf(even, arrivals);
  const crews = new Crews(arrivals);
  const grown = add.reduce((staff, site) => crews.add(staff, site), before);
  const staff = remove.reduce((rest, who) => crews.remove(rest, who), grown);
  const moved = grown.filter((mechanic) => !before.includes(mechanic) || !staff.includes(mechanic));
  return {
    ...chosen,
    name,
    kind: "alternative",
    policy: changed(chosen.policy, policy),
    staff,
    resized: sitesOfStaff(moved),
  };
}

function baselinesOf(chosen: Scenario): Scenario[] {
  function baseline(name: string, change: PolicyChange): Scenario {
    return { ...chosen, name, kind: "baseline", policy: changed(chosen.policy, change) };
  }
  const unreserved = chosen.staff.map((mechanic) => ({ ...mechanic, bands: [] }));
  return [
    { ...baseline("first come, first served", NO_AGING), staff: unreserved, blind: true },
    baseline("no aging", NO_AGING),
    ...(chosen.policy.finishVisits ? [baseline("without finishVisits", { finishVisits: false })] : []),
  ];
}

/** The chosen settings, the alternatives, then the baselines. It refuses any that could not finish. */
export function scenariosOf(
  settings: Settings,
  arrivals: readonly Planned[],
  staff: MechanicTerms[] = staffOf(settings, arrivals),
): [Scenario, ...Scenario[]] {
  const policy = changed(settings.queuePolicy ?? DEFAULT_POLICY, settings.policy);
  const chosen: Scenario = { name: nameOf(settings), kind: "chosen", policy, staff, blind: false };
  const alternatives = settings.compare.map((other) => alternativeOf(other, chosen, settings, arrivals));
  for (const scenario of [chosen, ...alternatives]) requireTakers(arrivals, scenario.staff, scenario.name);
  return [chosen, ...alternatives, ...baselinesOf(chosen)];
}
