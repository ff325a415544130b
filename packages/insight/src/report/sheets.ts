// The report as a workbook. Its own tables have a row for each site or day, and each band, for a spreadsheet to filter.
import { BANDS, type Band } from "@bayline/core";
import { type SheetCell, sheetOf } from "../tables/sheet.ts";
import { type Column, type Table, tableOf } from "../tables/table.ts";
import { DAILY_FIGURE_NAMES, FIGURE_NAMES, FIGURES, type Figure, type FigureName } from "./figures.ts";
import { COUNTING_RULES, coverageOf, daysLabel } from "./labels.ts";
import type { DayCounts, Figures, FleetReport, PeriodReport, ScopeFigures } from "./schema.ts";
import { HOLD_COLUMNS, reportTables } from "./tables.ts";

const SITE_COLUMN: Column<{ site: string }> = { title: "Site", kind: "text", value: ({ site }) => site };
const BAND_COLUMN: Column<{ band: string }> = { title: "Band", kind: "text", value: ({ band }) => band };

function columnsOf<Name extends FigureName>(names: readonly Name[]): Column<Pick<Figures, Name>>[] {
  return names.map((name) => {
    const { title, kind }: Figure = FIGURES[name];
    return { title, kind, value: (figures) => figures[name] };
  });
}

/** The whole, and then each band. */
function withBands<Counts>(whole: Counts & { bands: Record<Band, Counts> }): (Counts & { band: string })[] {
  return [{ ...whole, band: "all" }, ...BANDS.map((band) => ({ ...whole.bands[band], band }))];
}

function scopesOf({ total, sites }: PeriodReport): [string, ScopeFigures][] {
  return [["(total)", total], ...Object.entries(sites)];
}

function siteAndBandTable(period: PeriodReport): Table {
  const rows = scopesOf(period).flatMap(([site, scope]) => withBands<Figures>(scope).map((row) => ({ ...row, site })));
  return tableOf(rows, { title: "Sites", columns: [SITE_COLUMN, BAND_COLUMN, ...columnsOf(FIGURE_NAMES)] });
}

function dayTable({ previous, days }: FleetReport): Table {
  const rows = Object.entries({ before: previous.days, this: days }).flatMap(([period, ofPeriod]) =>
    ofPeriod.flatMap((counts) => withBands<DayCounts>(counts).map((row) => ({ ...row, day: counts.day, period }))),
  );
  return tableOf(rows, {
    title: "Days",
    columns: [
      { title: "Day", kind: "day", value: ({ day }) => day },
      { title: "Period", kind: "text", value: ({ period }) => period },
      BAND_COLUMN,
      ...columnsOf(DAILY_FIGURE_NAMES),
    ],
  });
}

function siteHoldTable(report: FleetReport): Table {
  const rows = scopesOf(report).flatMap(([site, { holdReasons }]) => holdReasons.map((hold) => ({ ...hold, site })));
  return tableOf(rows, { title: "Holds", columns: [SITE_COLUMN, ...HOLD_COLUMNS] });
}

/** The sheets, by name. Each is one plain table under a row of headings. */
export function reportSheets(report: FleetReport): Record<string, SheetCell[][]> {
  const { figures, downtime, oldest } = reportTables(report);
  const about = [`Fleet report, ${daysLabel(report)}`, coverageOf(report), ...COUNTING_RULES];
  return {
    // A notice says that figures are short, so it goes where the reader starts.
    Summary: [...sheetOf(figures), ...report.notices.flatMap((notice) => [[], [notice]])],
    Sites: sheetOf(siteAndBandTable(report)),
    "Sites before": sheetOf(siteAndBandTable(report.previous)),
    Days: sheetOf(dayTable(report)),
    Downtime: sheetOf(downtime),
    Holds: sheetOf(siteHoldTable(report)),
    "Oldest open": sheetOf(oldest),
    About: about.map((sentence) => [sentence]),
  };
}
