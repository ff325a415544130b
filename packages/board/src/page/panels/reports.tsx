import { isOpen, type KeptReport, type Order } from "@bayline/core";
import type { VNode } from "preact";
import { useReading, useShop } from "../context.ts";
import { pathTo } from "../data/api.ts";
import { TaskButton } from "../parts/button.tsx";
import { withdrawTask } from "../tasks/order.ts";
import { anyOf, capital, dataInWords, dateAndTime } from "../words.ts";
import { Pending } from "./pending.tsx";

/** A tracker may report one defect every few minutes, for weeks. */
const MOST_SHOWN = 20;

function Report({ order, report }: { order: Order; report: KeptReport }): VNode {
  const { snapshot, rights } = useShop();
  const { now } = snapshot;
  const { orderId, summary, severityBand, outOfService, reportedAt, sites, skills, data, withdrawnAt } = report;
  // The first report is the order itself, which is cancelled instead.
  const mayWithdraw = rights.orders && isOpen(order.state) && orderId !== order.orderId && !withdrawnAt;
  return (
    <li>
      <b>{summary ?? "No description"}</b>{" "}
      <span class="tag" data-tone={outOfService ? "solid" : severityBand}>
        {outOfService ? "Out of service" : capital(severityBand)}
      </span>{" "}
      {withdrawnAt && <span class="tag">Withdrawn</span>}
      {data !== null && <p>{dataInWords(data)}</p>}
      <p class="quiet">
        {[dateAndTime(reportedAt, now), orderId, anyOf(sites), skills.join(", ")].filter(Boolean).join(" · ")}
      </p>
      {mayWithdraw && <TaskButton task={withdrawTask(order, report)} />}
    </li>
  );
}

/** What each person or program said was wrong, in their own words. */
export function Reports({ order }: { order: Order }): VNode {
  const { orderId, version } = order;
  const reading = useReading((api): Promise<KeptReport[]> => api.get(pathTo("orders", orderId, "reports")), version);
  const all = reading.value ?? [];
  const shown = all.filter(({ raised }, place) => place === 0 || raised || place >= all.length - MOST_SHOWN);
  return (
    <>
      <h3>Reports</h3>
      <Pending reading={reading} />
      <ol class="timeline reports">
        {shown.map((report, place) => (
          <Report key={place} order={order} report={report} />
        ))}
      </ol>
      {shown.length < all.length && <p class="quiet">{all.length - shown.length} earlier repeats are not shown.</p>}
    </>
  );
}
