import { counted } from "@bayline/core";
import { list, pageOf, section } from "../page/document.ts";
import { html, type Markup } from "../page/markup.ts";
import { tableSection } from "../tables/section.ts";
import { number, textOf, wait } from "../tables/table.ts";
import { backlogChart, flowChart } from "./charts.ts";
import { COUNTING_RULES, coverageOf, daysLabel } from "./labels.ts";
import type { Figures, FleetReport } from "./schema.ts";
import { percentOf, reportTables } from "./tables.ts";

function shareOnTime({ completed, completedOnTime }: Figures): string {
  return textOf("percent", percentOf(completedOnTime, completed));
}

function headlines({ total, previous }: FleetReport): Markup {
  function card(caption: string, show: (figures: Figures) => string, detail: string): Markup {
    return html`<figure><figcaption>${caption}</figcaption><strong>${show(total)}</strong>
      <small>was ${show(previous.total)}</small><p>${detail}</p></figure>`;
  }
  return html`<div class="cards four">${[
    card("Out of service", (each) => textOf("hours", each.outOfServiceHours), "summed over vehicles"),
    card("Completed on time", shareOnTime, `${number(total.completedOnTime)} of ${counted(total.completed, "order")}`),
    card("Median wait", (each) => wait(each.p50WaitHours), `95% within ${wait(total.p95WaitHours)}`),
    card("Open at the end", (each) => number(each.openAtEnd), `${number(total.lateAtEnd)} of them late`),
  ]}</div>`;
}

/** The report as one HTML page. */
export function reportPage(report: FleetReport): string {
  const charts = html`<div class="cards two">${backlogChart(report)}${flowChart(report)}</div>`;
  const { figures, sites, downtime, holds, oldest } = reportTables(report);
  return pageOf(
    `Fleet report, ${daysLabel(report)}`,
    html`<p>${coverageOf(report)}</p>
${report.notices.map((notice) => html`<p class="notice">${notice}</p>`)}
${headlines(report)}
${section("Day by day", "The faded part is the period before.", charts)}
${tableSection(figures)}
${tableSection(sites)}
<div class="cards two">${tableSection(downtime)}${tableSection(holds)}</div>
${tableSection(oldest)}
${section("How it is counted", "", list(COUNTING_RULES))}`,
  );
}
