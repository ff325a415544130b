import { BANDS, counted } from "@bayline/core";
import { key, list, type PageColumn, pageOf, section, table } from "../page/document.ts";
import { html, type Markup, number, wait } from "../page/markup.ts";
import { backlogChart, flowChart } from "./charts.ts";
import { COUNTING_RULES, coverageOf, daysLabel, FIGURE_LABELS, FIGURE_NAMES, type FigureName } from "./labels.ts";
import type { Figures, FleetReport, ScopeFigures } from "./schema.ts";

function figure(value: number | null): string {
  return value === null ? "–" : number(value);
}

function shareOnTime({ completed, completedOnTime }: Figures): string {
  // Rounded down, so that 100% means all.
  return completed === 0 ? "–" : `${Math.floor((100 * completedOnTime) / completed)}%`;
}

function headlines({ total, previous }: FleetReport): Markup {
  function card(caption: string, show: (figures: Figures) => string, detail: string): Markup {
    return html`<figure><figcaption>${caption}</figcaption><strong>${show(total)}</strong>
      <small>was ${show(previous.total)}</small><p>${detail}</p></figure>`;
  }
  return html`<div class="cards four">${[
    card("Out of service", (each) => `${number(each.outOfServiceHours)} h`, "summed over vehicles"),
    card("Completed on time", shareOnTime, `${number(total.completedOnTime)} of ${counted(total.completed, "order")}`),
    card("Median wait", (each) => wait(each.p50WaitHours), `95% within ${wait(total.p95WaitHours)}`),
    card("Open at the end", (each) => number(each.openAtEnd), `${number(total.lateAtEnd)} of them late`),
  ]}</div>`;
}

function figureTable({ total, previous }: FleetReport): Markup {
  function columnsOf(title: Markup | string, of: (scope: ScopeFigures) => Figures): PageColumn<FigureName>[] {
    return [
      { title, cell: (name) => figure(of(total)[name]) },
      { title: html`<small>before</small>`, cell: (name) => html`<small>${figure(of(previous.total)[name])}</small>` },
    ];
  }
  return table(FIGURE_NAMES, [
    { title: "Figure", cell: (name) => FIGURE_LABELS[name], words: true },
    ...columnsOf("All orders", (scope) => scope),
    ...BANDS.flatMap((band) => columnsOf(key(band), (scope) => scope.bands[band])),
  ]);
}

function siteTable({ sites, previous }: FleetReport): Markup {
  const rows = Object.entries(sites).sort(
    ([, one], [, other]) => other.outOfServiceHours - one.outOfServiceHours || other.openAtEnd - one.openAtEnd,
  );
  function column(title: string, show: (figures: Figures) => string): PageColumn<[string, ScopeFigures]> {
    return {
      title,
      cell: ([name, site]) => html`${show(site)}<br><small>${show(previous.sites[name] ?? site)}</small>`,
    };
  }
  return table(rows, [
    { title: "Site", cell: ([name]) => name, words: true },
    column("Opened", ({ opened }) => number(opened)),
    column("Completed", ({ completed }) => number(completed)),
    column("On time", shareOnTime),
    column("Median wait", ({ p50WaitHours }) => wait(p50WaitHours)),
    column("95% within", ({ p95WaitHours }) => wait(p95WaitHours)),
    column("Out of service", ({ outOfServiceHours }) => `${number(outOfServiceHours)} h`),
    column("On hold", ({ holdHours }) => `${number(holdHours)} h`),
    column("Visits", ({ visits }) => number(visits)),
    column("Open", ({ openAtEnd }) => number(openAtEnd)),
    column("Late", ({ lateAtEnd }) => number(lateAtEnd)),
  ]);
}

function downtimeSection({ mostDowntime }: FleetReport): Markup {
  const heading = "Vehicles with the most downtime";
  if (mostDowntime.length === 0) return section(heading, "No vehicle had an open out-of-service order.", "");
  const vehicles = table(mostDowntime, [
    { title: "Vehicle", cell: ({ vehicle }) => vehicle, words: true },
    { title: "At the end", cell: ({ outAtEnd }) => (outAtEnd ? "still out" : "no longer out"), words: true },
    { title: "Hours out of service", cell: ({ outOfServiceHours }) => number(outOfServiceHours) },
  ]);
  return section(heading, "Only the hours within the period count.", vehicles);
}

function holdSection({ total: { holdReasons } }: FleetReport): Markup {
  const heading = "Why orders were on hold";
  if (holdReasons.length === 0) return section(heading, "No order was on hold.", "");
  const reasons = table(holdReasons, [
    { title: "Reason", cell: ({ reason }) => reason, words: true },
    { title: "Holds", cell: ({ holds }) => number(holds) },
    { title: "Hours", cell: ({ hours }) => number(hours) },
  ]);
  return section(heading, "The commonest reasons.", reasons);
}

function oldestSection({ oldestOpen }: FleetReport): Markup {
  const heading = "Oldest open orders";
  if (oldestOpen.length === 0) return section(heading, "No order was open when the period ended.", "");
  const orders = table(oldestOpen, [
    { title: "Order", cell: ({ orderId }) => orderId, words: true },
    { title: "Vehicle", cell: ({ vehicle }) => vehicle, words: true },
    { title: "Band", cell: ({ band }) => key(band), words: true },
    { title: "Site", cell: ({ sites }) => sites.join("; ") || "any", words: true },
    { title: "Job", cell: ({ summary }) => summary ?? "", words: true },
    { title: "Age", cell: ({ ageHours }) => wait(ageHours) },
    { title: "Deadline", cell: ({ late }) => (late ? "passed" : "not due") },
  ]);
  return section(heading, "As they stood when the period ended.", orders);
}

/** The report as one HTML page. */
export function reportPage(report: FleetReport): string {
  const charts = html`<div class="cards two">${backlogChart(report)}${flowChart(report)}</div>`;
  const bySite = "Most downtime first, and then most open orders. Under each figure is that of the period before.";
  return pageOf(
    `Fleet report, ${daysLabel(report)}`,
    html`<p>${coverageOf(report)}</p>
${report.notices.map((notice) => html`<p class="notice">${notice}</p>`)}
${headlines(report)}
${section("Day by day", "The faded part is the period before.", charts)}
${section("Every figure", "An order counts in the band that it had at the time.", figureTable(report))}
${Object.keys(report.sites).length > 1 ? section("By site", bySite, siteTable(report)) : ""}
<div class="cards two">${downtimeSection(report)}${holdSection(report)}</div>
${oldestSection(report)}
${section("How it is counted", "", list(COUNTING_RULES))}`,
  );
}
