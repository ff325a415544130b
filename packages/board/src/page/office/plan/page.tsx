import { anyOf, DAY, isAmong, type Plan } from "@bayline/core";
import { atRiskTable, bringInTable, PLAN_CAVEAT } from "@bayline/insight/browser";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Choices } from "../../address.ts";
import { useShop } from "../../context.ts";
import { usePlan } from "../../data/plan.ts";
import { Pending } from "../../panels/pending.tsx";
import { Button } from "../../parts/button.tsx";
import { DeclaredTable } from "../../parts/declared-table.tsx";
import { count, dateAndTime, timeOfDay, timesAt } from "../../words.ts";
import { type Day, daysOf, hasWork, type ShopDay } from "./days.ts";
import { TimeLine } from "./time-line.tsx";

/** In the address, in place of a day. */
const EVERY_DAY = "all";

function ShopSheet({ shop: { site, rows, bringIn }, date }: { shop: ShopDay; date: string }): VNode {
  const calls = bringInTable(bringIn, { moment: timeOfDay });
  return (
    <div class="shop-day">
      <h4>
        {site} <span class="quiet">{date}</span>
      </h4>
      <TimeLine rows={rows} />
      <DeclaredTable table={calls} label={`${calls.title} to ${site} on ${date}`} />
    </div>
  );
}

function DaySheet({ day: { from, shops } }: { day: Day }): VNode {
  const date = new Date(from).toLocaleDateString(undefined, { weekday: "long", month: "long", day: "numeric" });
  const busy = shops.filter(hasWork);
  const idle = shops.filter((shop) => !hasWork(shop)).map(({ site }) => site);
  return (
    <section class="plan-day" aria-label={date}>
      <h3 class="period">{date}</h3>
      {busy.map((shop) => (
        <ShopSheet key={shop.site} shop={shop} date={date} />
      ))}
      {idle.length > 0 && <p class="quiet">No work is planned{busy.length > 0 && ` at ${anyOf(idle)}`}.</p>}
    </section>
  );
}

function DayTabs({ days, chosen, onChoose }: { days: Day[]; chosen: string; onChoose(id: string): void }): VNode {
  function tab(id: string, name: string, some: Day[]): VNode {
    const trucks = some.flatMap(({ shops }) => shops.flatMap(({ bringIn }) => bringIn)).length;
    return (
      <button key={id} type="button" aria-pressed={id === chosen} onClick={() => onChoose(id)}>
        <b>{name}</b> <span>{count(trucks)} to call in</span>
      </button>
    );
  }
  const weekday = ({ from }: Day): string => new Date(from).toLocaleDateString(undefined, { weekday: "short" });
  return (
    <nav class="day-tabs" aria-label="Days">
      {days.map((day, place) => tab(day.id, ["Today", "Tomorrow"][place] ?? weekday(day), [day]))}
      {tab(EVERY_DAY, "All days", days)}
    </nav>
  );
}

function AtRisk({ plan, sites }: { plan: Plan; sites: string[] | undefined }): VNode {
  const { now } = useShop().snapshot;
  const orders = plan.atRisk.filter(
    (order) => order.sites.length === 0 || order.sites.some((one) => isAmong(one, sites)),
  );
  if (orders.length === 0)
    return <p>No hard deadline is at risk in the next {(Date.parse(plan.to) - Date.parse(plan.from)) / DAY} days.</p>;
  return (
    <div class="at-risk">
      <DeclaredTable table={atRiskTable(orders, timesAt(now))} />
    </div>
  );
}

function Sheets({ plan, onAgain }: { plan: Plan; onAgain(): void }): VNode {
  const { address, snapshot } = useShop();
  const choose = (change: Choices): void => address.amend({ choices: { ...address.choices, ...change } });
  const everywhere = useMemo(() => daysOf(plan), [plan]);
  const names = everywhere[0]?.shops.map(({ site }) => site) ?? [];
  const shop = names.find((name) => isAmong(name, [address.choices.shop ?? ""]));
  const sites = shop === undefined ? undefined : [shop];
  const days = everywhere.map((day) => ({ ...day, shops: day.shops.filter(({ site }) => isAmong(site, sites)) }));
  const asked = [EVERY_DAY, ...days.map(({ id }) => id)].find((id) => id === address.choices.from);
  const chosen = asked ?? (days.find(({ shops }) => shops.some(hasWork)) ?? days[0])?.id ?? EVERY_DAY;
  return (
    <>
      <p>
        <b>Planned at {dateAndTime(plan.from, snapshot.now)}.</b> {PLAN_CAVEAT}
      </p>
      <div class="links">
        {names.length > 1 && (
          <select
            aria-label="Site"
            value={shop ?? ""}
            onChange={(event) => choose({ shop: event.currentTarget.value || undefined })}
          >
            <option value="">All sites</option>
            {names.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        )}
        <Button onClick={onAgain}>Plan again</Button>
        <Button onClick={() => print()}>Print</Button>
      </div>
      <AtRisk plan={plan} sites={sites} />
      {names.length === 0 ? (
        <p>Nobody is on the roster here, so no work is planned.</p>
      ) : (
        <>
          <DayTabs days={days} chosen={chosen} onChoose={(from) => choose({ from })} />
          {days.map((day) => (chosen === EVERY_DAY || chosen === day.id) && <DaySheet key={day.id} day={day} />)}
        </>
      )}
    </>
  );
}

export function PlanPage(): VNode {
  const { site } = useShop();
  const [asked, setAsked] = useState(0);
  const reading = usePlan({ site }, asked);
  const again = (): void => setAsked(asked + 1);
  return (
    <>
      <Pending reading={reading} />
      {reading.value ? (
        <Sheets plan={reading.value} onAgain={again} />
      ) : (
        reading.error && <Button onClick={again}>Try again</Button>
      )}
    </>
  );
}
