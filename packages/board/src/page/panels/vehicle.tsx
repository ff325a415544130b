import type { VehicleReport } from "@bayline/store";
import type { VNode } from "preact";
import { type Reading, useReading, useShop } from "../context.ts";
import { pathTo } from "../data/api.ts";
import { TaskButton } from "../parts/button.tsx";
import { Cards } from "../parts/card.tsx";
import { DeletionNote } from "../parts/deletions.tsx";
import { addTask } from "../tasks/add.ts";
import { arrivalTask, leavingTask } from "../tasks/vehicle.ts";
import { anyOf, dateAndTime } from "../words.ts";
import { PagedOrders } from "./list.tsx";
import { Pending } from "./pending.tsx";

const MOST_SHOWN = 100;

export function useVehicle(vehicle: string): Reading<VehicleReport> {
  return useReading((api) => api.get(pathTo("vehicles", vehicle)));
}

/** Two shops can't both have a truck, so a person must say which has it. */
export function ClashSign({ report }: { report: VehicleReport | undefined }): VNode | null {
  const [site, ...others] = report?.clashSites ?? [];
  if (site === undefined) return null;
  return (
    <p class="alarm" data-tone="warning" role="alert">
      {report?.vehicle} is at {site}, but is also a job at {others.join(" and ")}. Agree which shop has it.
    </p>
  );
}

/** A sign-in for some sites is not shown another's orders, but is told when one of them grounds the truck. */
export function ElsewhereSign({ report }: { report: VehicleReport | undefined }): VNode | null {
  if (report === undefined) return null;
  const { vehicle, orders, hasOutOfService, hasCritical } = report;
  const isGrounded = hasOutOfService && !orders.some((order) => order.outOfService);
  const isCritical = hasCritical && !orders.some((order) => order.severityBand === "critical");
  if (!isGrounded && !isCritical) return null;
  return (
    <p class="alarm" data-tone="solid" role="alert">
      {vehicle} {isGrounded ? "is out of service" : "has a critical defect"}, under another site's order.
    </p>
  );
}

/** The vehicle's open orders in every state, whatever the site filter. */
export function OpenOrders({ reading, except }: { reading: Reading<VehicleReport>; except?: string }): VNode {
  const { session } = useShop();
  const orders = reading.value?.orders.filter((order) => order.orderId !== except);
  const none = `No ${except === undefined ? "" : "other "}order is open on it`;
  return (
    <>
      <Pending reading={reading} />
      <Cards orders={orders?.slice(0, MOST_SHOWN) ?? []} />
      {orders?.length === 0 && <p>{session.sites ? `${none} at ${anyOf(session.sites)}.` : `${none}.`}</p>}
      {orders && orders.length > MOST_SHOWN && <p>These are the first {MOST_SHOWN}.</p>}
      <p class="quiet">
        {session.sites ? "Other sites' orders are not shown. " : ""}
        The board lists repairs. It is no inspection, and clears no vehicle.
      </p>
    </>
  );
}

function whereaboutsOf({ whereabouts, site, visitSite, awayUntil }: VehicleReport, now: number): string {
  if (awayUntil && !visitSite) return `It is away from the shops until ${dateAndTime(awayUntil, now)}.`;
  if (visitSite) return `It is in the shop at ${visitSite}.`;
  if (whereabouts === "unknown") return "Nobody has recorded where it is.";
  return whereabouts === "away" ? "It is away from the shops." : `It is at ${site ?? "another site"}.`;
}

export function VehiclePanel({ vehicle }: { vehicle: string }): VNode {
  const shop = useShop();
  const reading = useVehicle(vehicle);
  const report = reading.value;
  if (report === undefined) return <Pending reading={reading} />;
  return (
    <>
      <ElsewhereSign report={report} />
      <ClashSign report={report} />
      <p class="standing">{whereaboutsOf(report, shop.snapshot.now)}</p>
      <div class="actions">
        {shop.rights.orders && <TaskButton task={arrivalTask(report.vehicle, shop)} />}
        {shop.rights.orders && <TaskButton task={leavingTask(report.vehicle)} />}
        {shop.rights.add && <TaskButton task={addTask(shop, report.vehicle)} />}
      </div>
      <h3>Open orders</h3>
      <OpenOrders reading={reading} />
      <h3>Past repairs</h3>
      <PagedOrders queries={[{ vehicle, state: "closed" }]} none="None on record." />
      <DeletionNote />
    </>
  );
}
