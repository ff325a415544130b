import { BANDS, type Band, counted } from "@bayline/core";
import { html, key, list, type Markup, number, type PageColumn, pageOf, section, table, wait } from "@bayline/insight";
import { type BandFigures, changedSites, type Run, type SiteFigures } from "../figures.ts";
import type { Simulation } from "../simulate.ts";
import type { SiteStaffing } from "../staffing/search.ts";
import { ABOUT_BRACKETS, costOfOneFewer, whyNoneIsEnough } from "../staffing/words.ts";
import { backlogCharts, waitChart } from "./charts.ts";

const FIGURE_COLUMNS: PageColumn<BandFigures>[] = [
  { title: "Orders", cell: ({ orders }) => number(orders) },
  { title: "Median wait", cell: ({ p50WaitHours }) => wait(p50WaitHours) },
  { title: "95% within", cell: ({ p95WaitHours }) => wait(p95WaitHours) },
  { title: "Longest", cell: ({ maxWaitHours }) => wait(maxWaitHours) },
  { title: "SLA breaches", cell: ({ slaBreaches }) => number(slaBreaches) },
];
const RUN_COLUMN: PageColumn<{ run: Run }> = { title: "Run", cell: ({ run }) => run.name, words: true };
const SITE_COLUMN: PageColumn<{ site: string }> = { title: "Site", cell: ({ site }) => site, words: true };
const MECHANICS_COLUMN: PageColumn<Run | SiteFigures> = {
  title: "Mechanics",
  cell: ({ mechanics }) => number(mechanics),
};

function kindOf({ run }: { run: Run }): string {
  return run.kind;
}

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

function staffingSection({ percent, sites }: NonNullable<Simulation["staffing"]>): Markup {
  const shares = BANDS.map(
    (band): PageColumn<SiteStaffing> => ({
      title: key(band),
      cell: ({ enough: { onTimePercent } }) => (onTimePercent[band] === null ? "–" : `${onTimePercent[band]}%`),
    }),
  );
  const needs = table(sites, [
    SITE_COLUMN,
    {
      title: "Mechanics",
      cell: ({ mechanics, enough }) => (mechanics === null ? `(${enough.mechanics})` : html`<b>${mechanics}</b>`),
    },
    ...shares,
    { title: "With one fewer", cell: (site) => costOfOneFewer(site, percent), words: true },
  ]);
  const reasons = whyNoneIsEnough(sites);
  const introduction = `The fewest with whom ${percent}% of every band's orders meet their deadline, and the share that then does.`;
  const why = reasons.length > 0 ? html`<p class="lead">${ABOUT_BRACKETS}</p>${list(reasons)}` : "";
  return section("How many mechanics each site needs", introduction, html`${needs}${why}`);
}

function bandTable(runs: Simulation["runs"]): Markup {
  const rows = BANDS.flatMap((band) => runs.map((run) => ({ band, run, ...run.bands[band] })));
  const bandCell = ({ band, run }: { band: Band; run: Run }): Markup | string => (run === runs[0] ? key(band) : "");
  return table(rows, [{ title: "Band", cell: bandCell, words: true }, RUN_COLUMN, ...FIGURE_COLUMNS], kindOf);
}

function visitTable(runs: Simulation["runs"]): Markup {
  function change({ visits }: Run): string {
    const percent = Math.round((100 * visits) / runs[0].visits) - 100 || 0;
    return percent === 0 ? "–" : `${number(Math.abs(percent))}% ${percent > 0 ? "more" : "fewer"}`;
  }
  const columns: PageColumn<Run>[] = [
    { title: "Run", cell: ({ name }) => name, words: true },
    MECHANICS_COLUMN,
    { title: "Visits", cell: ({ visits }) => number(visits) },
    { title: "Difference", cell: change },
  ];
  return table(runs, columns, ({ kind }) => kind);
}

function siteSections(runs: Simulation["runs"]): Markup {
  const changed = changedSites(runs);
  const changes = table(changed, [SITE_COLUMN, RUN_COLUMN, MECHANICS_COLUMN, ...FIGURE_COLUMNS], kindOf);
  const sites = runs[0].sites.toSorted((one, other) => (other.p95WaitHours ?? -1) - (one.p95WaitHours ?? -1));
  const all = table(sites, [SITE_COLUMN, MECHANICS_COLUMN, ...FIGURE_COLUMNS]);
  return html`${changed.length > 0 ? section("Where a mechanic comes or goes", "All bands together.", changes) : ""}
${section("By site", `Under the ${runs[0].name}, all bands together, longest waits first.`, all)}`;
}

/** One page that needs no other file, no network and no script. `source` names what was replayed. */
export function htmlReport({ runs, staffing, backlog, assumptions }: Simulation, source: string): string {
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
${section("How often trucks were pulled in", "A visit may cover several orders on one truck.", visitTable(runs))}
${section("Orders waiting over time", aboutBacklog, html`<div class="cards two">${backlogCharts(backlog, runs)}</div>`)}
${section("Every figure", "Waits are in hours (h) or days (d).", bandTable(runs))}
${siteSections(runs)}
${section("Assumptions", "", list(assumptions))}`,
  );
}
