import type { EventType } from "bayline";
import { checkAnswers, isRefusal } from "./answers.ts";
import type { Evidence, Finding } from "./evidence.ts";
import { checkKeys } from "./keys.ts";
import { isClosed } from "./order.ts";
import { replay } from "./replay.ts";
import { Shop } from "./shop.ts";
import { Turns } from "./turns.ts";

export interface Verdict {
  findings: Finding[];
  /** How much there was to check, since a run in which nothing happened would pass too. */
  seen: Record<string, number>;
}

export function check(evidence: Evidence): Verdict {
  const findings: Finding[] = [];
  function report(kind: Finding["kind"], detail: string): void {
    findings.push({ kind, detail });
  }
  function count(type: EventType): number {
    return evidence.events.filter((event) => event.type === type).length;
  }
  const shop = new Shop(evidence);
  const [{ orders }, turns] = [shop, new Turns(shop, evidence, report)];
  replay(shop, turns, evidence, report);
  checkAnswers(evidence, report);
  checkKeys(evidence, shop, report);
  const seen = {
    orders: orders.size,
    "orders closed": [...orders.values()].filter(({ state }) => isClosed(state)).length,
    events: evidence.events.length,
    claims: count("claimed"),
    ...turns.seen,
    "jobs put back for a mechanic or a truck that left": evidence.events.filter(
      ({ type, mechanic, by }) => type === "released" && mechanic && mechanic !== by && !evidence.profileOf(by),
    ).length,
    "moves of trucks": count("vehicle-changed"),
    "pauses for a busy mechanic or vehicle": evidence.events.filter(({ type, until }) => type === "released" && until)
      .length,
    "reports merged": count("merged"),
    "leases run out": count("lease-expired"),
    promotions: count("promoted"),
    "retunes and raises": count("retuned") + count("raised"),
    "answers to clients": evidence.told.length,
    "refusals among them": evidence.told.filter(isRefusal).length,
  };
  return { findings, seen };
}
