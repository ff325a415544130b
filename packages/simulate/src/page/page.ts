import { BANDS, type Band, counted } from "@bayline/core";
import { html, key, list, type Markup, number, pageOf, section, tableSection, wait } from "@bayline/insight";
import { backlogOf } from "../backlog.ts";
import type { BandFigures } from "../schema.ts";
import type { Simulation } from "../simulate.ts";
import { ABOUT_BRACKETS, whyNoneIsEnough } from "../staffing/words.ts";
import { bandTable, changedSiteTable, hardDeadlineTable, siteTable, staffingTable, visitTable } from "../tables.ts";
import { backlogCharts, waitChart } from "./charts.ts";

function cards(figures: readonly Markup[]): Markup {
  return html`<div class="cards">${figures}</div>`;
}

function headline(band: Band, { orders, p95WaitHours, slaBreaches }: BandFigures): Markup {
  const body =
    orders === 0
      ? html`<strong>–</strong><p>No orders.</p>`
      : html`<strong>${wait(p95WaitHours)}</strong> 95th-percentile wait
        <p>${number(slaBreaches)} of ${counted(orders, "order")} breached the SLA.</p>`;
  return html`<figure><figcaption>${key(band)}</figcaption>${body}</figure>`;
}

function staffingSection(staffing: NonNullable<Simulation["staffing"]>): Markup | string {
  const reasons = whyNoneIsEnough(staffing.sites);
  const why = reasons.length > 0 ? html`<p class="lead">${ABOUT_BRACKETS}</p>${list(reasons)}` : "";
  return tableSection(staffingTable(staffing), why);
}

/** One page that needs no other file, no network and no script. `source` names what was replayed. */
export function htmlReport({ runs, staffing, jobs, assumptions }: Simulation, source: string): string {
  const [chosen] = runs;
  const orders = BANDS.reduce((sum, band) => sum + chosen.bands[band].orders, 0);
  const aboutWaits =
    "From solid to faint: the median, the 95th percentile and the longest wait. Each band has its own scale.";
  const aboutBacklog = html`Each band's peak in each period, stacked, from when the backlog first shows. Times are UTC. ${BANDS.map((band) => key(band))}`;
  return pageOf(
    `What-if: ${source}`,
    html`<p>Bayline replayed ${counted(orders, "order")} with ${counted(chosen.mechanics, "mechanic")} at ${counted(chosen.sites.length, "site")}, under the ${chosen.name}.</p>
${cards(BANDS.map((band) => headline(band, chosen.bands[band])))}
${staffing ? staffingSection(staffing) : ""}
${section("How long orders waited", aboutWaits, cards(BANDS.map((band) => waitChart(band, runs))))}
${[hardDeadlineTable(runs), visitTable(runs)].map((table) => tableSection(table))}
${section("Orders waiting over time", aboutBacklog, html`<div class="cards two">${backlogCharts(backlogOf(jobs), runs)}</div>`)}
${[bandTable(runs), changedSiteTable(runs), siteTable(chosen)].map((table) => tableSection(table))}
${section("Assumptions", "", list(assumptions))}`,
  );
}
