// The report's tables, for every medium. The board bundles this file.
import { BANDS } from "@bayline/core";
import { type Column, type Medium, type Table, tableOf, textOf, titleWithUnit } from "../tables/table.ts";
import { FIGURE_NAMES, FIGURES, type Figure, type FigureName } from "./figures.ts";
import { daysLabel } from "./labels.ts";
import type { Figures, FleetReport } from "./schema.ts";

/** Rounded down, so that 100% means all. */
export function percentOf(part: number, whole: number): number | null {
  return whole === 0 ? null : Math.floor((100 * part) / whole);
}

/** These give a long wait in days. The others keep every figure a bare number, which can be summed. */
const IN_WORDS: readonly Medium[] = ["page", "board"];
const IN_HOURS: readonly Medium[] = ["terminal", "workbook"];

function figureTable(report: FleetReport): Table {
  const { total, previous } = report;
  function columns(
    figures: Figures,
    layout: Omit<Column<FigureName>, "kind" | "value" | "before">,
  ): Column<FigureName>[] {
    const { only = [...IN_WORDS, ...IN_HOURS] } = layout;
    const inWords = (name: FigureName): string =>
      textOf(FIGURES[name].kind === "wait" ? "wait" : "number", figures[name]);
    return [
      { ...layout, kind: "phrase", value: inWords, only: only.filter((medium) => IN_WORDS.includes(medium)) },
      {
        ...layout,
        kind: "number",
        value: (name) => figures[name],
        only: only.filter((medium) => IN_HOURS.includes(medium)),
      },
    ];
  }
  const titleOf = (name: FigureName): string =>
    FIGURES[name].kind === "wait" ? FIGURES[name].title : titleWithUnit(FIGURES[name]);
  return tableOf(FIGURE_NAMES, {
    title: "Every figure",
    note: "An order counts under the severity that it had at the time.",
    columns: [
      { title: "Figure", kind: "text", value: titleOf, only: IN_WORDS },
      { title: "Figure", kind: "text", value: (name) => titleWithUnit(FIGURES[name]), only: IN_HOURS },
      ...columns(total, { title: "Total", titleIn: { workbook: daysLabel(report) } }),
      ...columns(previous.total, { title: "before", tone: "quiet", titleIn: { workbook: daysLabel(previous) } }),
      ...BANDS.flatMap((band) => [
        ...columns(total.bands[band], { title: band, band }),
        ...columns(previous.total.bands[band], { title: "before", tone: "quiet", only: ["page"] }),
      ]),
    ],
  });
}

function siteTable({ sites, previous }: FleetReport): Table {
  const rows = Object.entries(sites)
    .map(([site, now]) => ({ site, now, before: previous.sites[site] }))
    .sort(
      ({ now: one }, { now: other }) =>
        other.outOfServiceHours - one.outOfServiceHours || other.openAtEnd - one.openAtEnd,
    );
  const figureColumns = FIGURE_NAMES.map((name): Column<(typeof rows)[number]> => {
    const { title, kind, bySite: { shareOf, ...layout } = {} }: Figure = FIGURES[name];
    function figureOf(figures: Figures): number | null {
      return shareOf ? percentOf(figures[name] ?? 0, figures[shareOf]) : figures[name];
    }
    return {
      title,
      kind: shareOf ? "percent" : kind,
      value: ({ now }) => figureOf(now),
      before: ({ before }) => (before ? figureOf(before) : null),
      ...layout,
    };
  });
  return tableOf(rows.length > 1 ? rows : [], {
    title: "By site",
    note: "Most downtime first, and then most open orders.",
    columns: [{ title: "Site", kind: "site", value: ({ site }) => site, shrinksTo: 16 }, ...figureColumns],
  });
}

function downtimeTable({ mostDowntime }: FleetReport): Table {
  return tableOf(mostDowntime, {
    title: "Vehicles with the most downtime",
    note: "Only the hours within the period count.",
    whenEmpty: "No vehicle had an open out-of-service order.",
    columns: [
      { title: "Vehicle", kind: "vehicle", value: ({ vehicle }) => vehicle, titleIn: { terminal: "Most downtime" } },
      {
        title: "Out of service",
        kind: "hours",
        value: ({ outOfServiceHours }) => outOfServiceHours,
        titleIn: { terminal: "Hours" },
      },
      { title: "Still out at the end", kind: "flag", value: ({ outAtEnd }) => outAtEnd },
    ],
  });
}

export const HOLD_COLUMNS: Column<Figures["holdReasons"][number]>[] = [
  { title: "Reason", kind: "text", value: ({ reason }) => reason, shrinksTo: 20, titleIn: { terminal: "On hold for" } },
  { title: "Holds", kind: "number", value: ({ holds }) => holds },
  { title: "Hours", kind: "number", value: ({ hours }) => hours },
];

function holdTable({ total }: FleetReport): Table {
  return tableOf(total.holdReasons, {
    title: "Why orders were on hold",
    note: "The commonest reasons.",
    whenEmpty: "No order was on hold.",
    columns: HOLD_COLUMNS,
  });
}

function oldestTable({ oldestOpen }: FleetReport): Table {
  return tableOf(oldestOpen, {
    title: "Oldest open orders",
    note: "As they stood when the period ended.",
    whenEmpty: "No order was open when the period ended.",
    columns: [
      { title: "Order", kind: "order", value: ({ orderId }) => orderId, titleIn: { terminal: "Oldest open" } },
      { title: "Vehicle", kind: "vehicle", value: ({ vehicle }) => vehicle },
      { title: "Band", kind: "band", value: ({ band }) => band, titleIn: { board: "Severity" } },
      { title: "Site", kind: "text", value: ({ sites }) => sites.join("; ") || "any", shrinksTo: 12 },
      { title: "Job", kind: "text", value: ({ summary }) => summary, shrinksTo: 12, optional: true },
      { title: "Age", kind: "age", value: ({ ageHours }) => ageHours },
      { title: "Late", kind: "flag", value: ({ late }) => late, optional: true },
    ],
  });
}

/** The tables that people read, in their order. */
export function reportTables(
  report: FleetReport,
): Record<"figures" | "sites" | "downtime" | "holds" | "oldest", Table> {
  return {
    figures: figureTable(report),
    sites: siteTable(report),
    downtime: downtimeTable(report),
    holds: holdTable(report),
    oldest: oldestTable(report),
  };
}
