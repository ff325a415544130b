import { counted } from "@bayline/core";
import { lackOf, readAttention, readRoster, type Stats, type Store } from "@bayline/store";
import { readTallies, unserviceableAmong } from "@bayline/store/inspection";
import { MOST_EXAMPLES, ok, type Remark, trouble } from "./finding.ts";

/** The kinds of order that will go nowhere until a person acts. */
const WARNINGS = {
  stuck: {
    say: (total: number): string => `${counted(total, "critical order")} stuck, failing again and again`,
    cure: "`bayline show ID` gives the failures: mend their cause, or assign the order by hand",
  },
  unserviceable: {
    say: (total: number): string => `${counted(total, "waiting order")} that nobody on the roster can take`,
    cure:
      "correct a misspelt site or skill with `bayline update ID`, or add a mechanic with `bayline roster add NAME --site SITE`; " +
      "`bayline list --only unserviceable` shows the orders",
  },
  parked: {
    say: (total: number): string => `${counted(total, "order")} parked after failing again and again`,
    cure: "mend the cause, then `bayline resume ID`; `bayline list --state parked` shows them all",
  },
};
type Warned = keyof typeof WARNINGS;

/** One misspelt site is the cause for many orders, so the causes are named in place of the orders. */
async function readLacks(store: Store): Promise<string[]> {
  const [{ tallies }, roster] = await Promise.all([readTallies(store), readRoster(store)]);
  const lacks = new Map<string, number>();
  for (const tally of unserviceableAmong(tallies, roster)) {
    const lack = lackOf(tally, roster);
    lacks.set(lack, (lacks.get(lack) ?? 0) + tally.count);
  }
  return [...lacks]
    .sort(([, one], [, other]) => other - one)
    .map(([lack, orders]) => `${lack} (${counted(orders, "order")})`);
}

export function countOpen({ waiting, deferred, claimed, assigned, parked }: Stats): number {
  return waiting + deferred + claimed + assigned + parked;
}

export async function checkOrders(store: Store, stats: Stats): Promise<Remark[]> {
  const { items, kinds } = await readAttention(store, {
    kinds: Object.keys(WARNINGS) as Warned[],
    limit: MOST_EXAMPLES,
  });
  const remarks: Remark[] = [];
  for (const { kind, total } of kinds) {
    if (total === 0) continue;
    const { say, cure } = WARNINGS[kind as Warned];
    const messages = items.filter((item) => item.kind === kind).map(({ message }) => message);
    const examples = kind === "unserviceable" ? await readLacks(store) : messages;
    remarks.push(trouble("warning", say(total), cure, examples));
  }
  if (remarks.length > 0) return remarks;
  return [ok(`${counted(countOpen(stats), "open order")}, none parked, stuck or beyond the roster`)];
}
